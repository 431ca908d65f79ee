"""Building a program with its own Makefile or CMakeLists.txt, and the cache of builds."""
