tracer.so: tracer.cpp
	$(CXX) -std=c++17 -O1 -Wall -fPIC -fno-exceptions -shared -Wl,--as-needed $< -o $@
