# The cmake on PATH may be a Python script that starts the real one.
message("${CMAKE_VERSION} ${CMAKE_COMMAND}")
