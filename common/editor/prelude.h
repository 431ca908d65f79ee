// For clangd only, which reads this before each .cu file in a workspace.
//
// Clang's own CUDA headers work only with toolkits older than that Clang. So they are turned off,
// and this declares what nvcc would, from the toolkit's headers.
// The order of these lines matters.
// clang-format off
#pragma once
#pragma clang system_header

// To the editor, the C library is there on both sides; nvcc says what a kernel may call.
#define __device__ __attribute__((device))
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#pragma clang force_cuda_host_device begin
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#pragma clang force_cuda_host_device end
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS

#include <cmath>
#include <cstdlib>
#include <memory>
#include <string>
#undef __device__

#define __CUDACC__
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
// Under Clang, Thrust and CUB take the version from this macro of cuda.h.
#define CUDA_VERSION CUDART_VERSION
// Clang rejects one of the places where Thrust in 12.8 and 12.9 puts [[deprecated]].
#define THRUST_IGNORE_DEPRECATED_API
#define __NV_NO_HOST_COMPILER_CHECK 1
#include <__clang_cuda_builtin_vars.h>
#define __DEVICE_LAUNCH_PARAMETERS_H__
#include <cuda_runtime.h>

extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t = nullptr);
