COMMON ?= ../../../../../../common
CHECKER := limit_range
include $(COMMON)/lesson.mk

app: main.o
	$(NVCC) $(ARCHFLAGS) $^ -o $@
