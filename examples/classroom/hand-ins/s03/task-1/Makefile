COMMON ?= ../common
CHECKER := lesson-task-1
include $(COMMON)/lesson.mk

LDFLAGS := -L$(CUDA_LIB)
LDLIBS := -lcudart_static -lm -ldl -lrt -lpthread

app: main.o scale.o
	$(CXX) $(LDFLAGS) $(LDLIBS) $^ -o $@
