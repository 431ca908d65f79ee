"""The kinds of failure that people report, in the wordings of many tools, and their near misses."""

import io

import pytest

from clinic.explain.diagnose import diagnose
from clinic.explain.families import families
from clinic.explain.render import render
from clinic.explain.wording import Sieve, compiled
from support.explaining import bugs, causes, findings, ids

NOT_LOADED = "W dso_loader.cc:64] Could not load dynamic library 'libcudart.so.11.0'; dlerror: x\n"

FIRST_ANSWERS = {
    "out-of-memory": [
        "solver: CUDA error! 2",
        "ERROR: CUDA initialization failure with error 2. Please check your installation",
        "cudaMalloc d_field returned error code 2, line(88)",
        "ERROR: not enough GPU memory for 4 replicas",
        "grid.cpp:31: failed to allocate 512 MB on the GPU",
        "XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 96 bytes.",
        "MemoryError: cuMemAlloc failed: out of memory",
        "InternalError: Dst tensor is not initialized.",
        "MemoryError: std::bad_alloc: CUDA error at: pool.hpp",
        "ValueError: No available memory for the cache blocks.",
    ],
    "missing-bounds-check": [
        "CudaAPIError: [700] Call to cuMemcpyDtoH results in UNKNOWN_CUDA_ERROR",
        "ERROR: a kernel failed (code 700, ERROR_ILLEGAL_ADDRESS)",
        "step.cu:9: CUDA error: operation not supported on global/shared address space",
        # 4 was this status before CUDA 10.1, and is now that of a runtime which is unloading.
        "CUDA error 4 at step.cu:9: unspecified launch failure",
    ],
    "no-kernel-image": [
        "ERROR: mmq.cu was compiled for: 610",
        "RuntimeError: this library was not compiled for your GPU architecture",
        "blur.cu:40: CUDA error code 209",
        "Error: CUDA kernel for this graphics card compute capability (8.9) not found",
        "cuModuleLoad failed: 200",
    ],
    "arch-too-new": ["ValueError: Unknown CUDA arch (8.9) or GPU not supported"],
    "ptx-too-new": [
        "LinkerError: [222] Call to cuLinkAddData results in UNKNOWN_CUDA_ERROR",
        "jit.cpp:12: CUDA error 218",
        "link.cpp:8: NVJITLINK_ERROR_PTX_COMPILE",
    ],
    "driver-too-old": [
        "WARNING: NVIDIA Insufficient driver",
        "ERROR: your NVIDIA driver is too old",
        "ERROR: unable to load nvcuda.dll",
        "ImportError: ops.so: undefined symbol: cuTensorMapEncodeTiled",
        "init.cu:5: CUDA error: PTX JIT compiler library not found",
        "init.cu:5: cudaGetDeviceCount: named symbol not found",
    ],
    "driver-init-failure": [
        "ERROR: Cannot initialize NVML.",
        "Error: unknown error: src/buffers.cuh:12",
        "GPU #1: cudaError 30",
        "init.cu:5: CUDA error 802",
        "LogicError: cuDeviceGet failed: initialization error",
        "ERROR: (EE) NVIDIA(GPU-0): Failed to initialize the NVIDIA GPU at PCI:2:0:0.",
    ],
    "no-visible-device": [
        "ERROR: no usable NVIDIA GPUs were found",
        "RuntimeError: cuInit failed: no device",
        "RuntimeError: CUDA is not available on this machine",
        'File "cpp_extension.py", line 9, in _get_cuda_arch_flags\n'
        "IndexError: list index out of range",
    ],
    "device-busy-unavailable": ["init.cu:5: CUDA error 46", "init.cu:5: CUDA error 805"],
    "runtime-library-path": [
        "RuntimeError: Library libcublas.so.11 is not found or cannot be loaded",
        "ERROR: Could not locate cudnn_ops64_9.dll.",
        "ERROR: Unable to load any of {libcudnn_cnn.so.9.1, libcudnn_cnn.so}",
        r'OSError: [WinError 126] Error loading "D:\my env\lib\cufft64_11.dll" or one of its',
        "FileNotFoundError: Could not find module 'nvrtc64_120_0.dll'",
        "ValueError: libcublas.so.*[0-9] not found in the system path",
        "System.DllNotFoundException: Unable to load DLL 'cudart64_12'",
        "ImportError: libnvinfer.so.8: cannot open shared object file",
        NOT_LOADED,
        NOT_LOADED + "ValueError: no GPU to run on",
    ],
    "mixed-toolkit-versions": [
        "ImportError: pool.so: undefined symbol: __cudaPushCallConfiguration",
        "rng.cu:7: CURAND_STATUS_VERSION_MISMATCH",
        "RuntimeError: built with CUDA 11.8, but the runtime is 12.4",
    ],
    "library-does-not-support-gpu": [
        "RuntimeError: No available kernel. Aborting execution.",
        "ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0.",
        "ValueError: awq is not supported for this GPU. Minimum capability: 75.",
        "RuntimeError: this kernel requires Ampere or newer",
        "ERROR: your GPU (GTX 750) is too old",
    ],
    "feature-unsupported-on-device": [
        "ValueError: the target device or backend do not support efficient int8 computation.",
        "RuntimeError: Current CUDA Device does not support bfloat16.",
        "copy.cu:20: CUDA error: peer mapping resources exhausted",
        "heap.cu:3: cudaErrorUnsupportedLimit",
    ],
    "cpu-only-build": [
        "UserWarning: Failed to load custom C++ ops. Running on CPU mode Only!\n"
        "NameError: name '_C' is not defined",
        "NotImplementedError: xFormers wasn't build with CUDA support",
        "MXNetError: storage.cc:12: GPU is not enabled",
        "RuntimeError: Unknown backend: 'gpu' requested, but no platforms are present.",
    ],
    "tensor-device-mismatch": [
        "MXNetError: Operator dot require all inputs live on the same context. One is on gpu(0)",
        "ValueError: weight is on cpu but the input is on cuda:0",
        "Error: device mismatch in matmul, lhs: Cpu, rhs: Cuda { gpu_id: 0 }",
    ],
    "wrong-device": [
        "worker.cpp:33: CUDA_ERROR_CONTEXT_IS_DESTROYED",
    ],
    "illegal-in-capture": ["graph.cu:8: CUDA error 904", "graph.cu:8: cudaErrorCapturedEvent"],
    "dynamic-shared-opt-in": [
        "ERROR: failed to launch the kernel (error code invalid argument)",
        "RuntimeError: cudaGraphAddKernelNode(&n, g, 0, 0, &p) failed: invalid argument",
    ],
    "device-side-sync-removed": ["tree.cu:4: cudaErrorUnsupportedDevSideSync"],
    "msvc-environment": [
        "running nvcc\nUserWarning: cl.exe not found on PATH",
        "building kernels.cu\nerror: command 'cl.exe' failed: None",
    ],
    "cmake-compiler-not-found": [
        "CMake Error at x.cmake:5 (message):\n  Failed to find a working CUDA architecture.",
        r'error MSB4019: The imported project "C:\VC\CUDA 11.2.props" was not found.',
        "error : The CUDA Toolkit v12.1 directory '' does not exist.",
    ],
    "cmake-too-old-for-cuda": ['CMake Error:\n  Target "a" requires the language dialect "CUDA17"'],
    "cuda-home-unset": ["ERROR: Could not find any cuda.h matching version '12' in any folder"],
    "cuda-in-cpp-file": [
        "g++: error: unrecognized command-line option '-gencode'",
        "error: unknown file type '.cu' (from 'ops/add.cu')",
    ],
    "api-removed": [
        'conv.cu(8): error: identifier "CUDNN_CONVOLUTION_FWD_PREFER_FASTEST" is undefined',
        'pool.cu(8): error: argument of type "int" is incompatible with parameter of type '
        '"cudnnNanPropagation_t"',
        "/usr/bin/ld: cannot find -lnppicom",
        'a.cu(5): error: class "cudaPointerAttributes" has no member "memoryType"',
    ],
    "toolkit-too-old": [
        'sum.cu(12): error: identifier "__ballot_sync" is undefined',
        "RuntimeError: this package requires CUDA >= 12.1",
    ],
    "host-compiler-too-new": [
        "/Library/Frameworks/Foundation.framework/Headers/NSObject.h(9): error: expected a type",
        "ERROR: gcc 14 is not compatible with CUDA 12.2",
    ],
    "torch-extension-mismatch": [
        "ImportError: nms.so: undefined symbol: _ZN3c105ErrorC2ENS_14SourceLocationERKSs",
    ],
    "driver-context-thread": [
        "LogicError: cuMemAlloc failed: invalid device context",
        "worker.cpp:33: CUDA error 201",
    ],
    "module-mangled-name": ["LogicError: cuModuleGetFunction failed: named symbol not found"],
    "shared-opt-in-too-large": [
        "OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376"
    ],
}

OTHER_WORDINGS = [
    ('File "a.py", line 7\n03:04:05 - ERROR - CUDA error: out of memory', "out-of-memory"),
    ("panic: Failed to load module: InvalidPtx", "ptx-too-new"),
    ("Error: DriverError(IllegalAddress)", "missing-bounds-check"),
    ("THCudaCheck FAIL file=a.cu line=4 error=48 : unrecognized error code", "no-kernel-image"),
    ("a.hpp(4): error: statement may not appear in a constexpr function", "cxx-standard"),
    ("a.cpp:1:10: fatal error: opencv2/cudawarping.hpp: No such file", "cpu-only-build"),
    ("“THC/THCAtomics.cuh”: No such file or directory", "torch-extension-mismatch"),
    ("CUDA error 1 at a.cu:5: Pool::~Pool(): Assertion `0' failed.", "invalid-free"),
    ("ERROR: optixInit() failed", "driver-too-old"),
    ("a.o: undefined reference to `cv::cuda::resize(int)'", "cpu-only-build"),
    ("Rebuild this file with -gpu=cc90 to use NVIDIA Tesla GPU 0", "no-kernel-image"),
    ("a.cpp:4:2: error: 'class nvinfer1::IBuilder' has no member named 'destroy'", "api-removed"),
    ("using cuda:0\nWARNING: ran out of memory, skipping sample 4", "out-of-memory"),
    ("ModuleNotFoundError: No module named 'knn.ball_query_cuda'", "cpu-only-build"),
    ("raise OSError('CUDA_HOME environment variable is not set. '\nOSError", "cuda-home-unset"),
    ("CUDA error: internal error when calling `cusolverDnCreate(h)`", "library-init-no-memory"),
    ("ld: warning: libx.so.1, needed by /a/libnvinfer.so, not found", "transitive-library-path"),
    ("nvlink warning : Skipping incompatible 'libm3.a' when searching", "mixed-arch-device-link"),
    ("wrapper.cusolverArchMismatch", "library-does-not-support-gpu"),
    ("cuMemPoolCreate is missing from CUDA shared library.", "driver-too-old"),
    ("solver failure: 700, src/step.cu, 12", "missing-bounds-check"),
    ("step.cpp:12: CUDA error DRIVER: '700' in advance", "missing-bounds-check"),
    ("CUDA failure (runtime): 2 in make_grid", "out-of-memory"),
    ("error: unknown error src/gpu_buffer.cpp:41", "driver-init-failure"),
    ("RuntimeError: This solver only runs on CUDA devices.", "no-visible-device"),
    ("nvcc -c scan.cu\nUNREACHABLE executed!\nAborted", "compiler-crash"),
    ("blas.cc:30: cuBLAS handle creation failed", "library-init-no-memory"),
    ("init.cc:9: cuInit returned CUDA_ERROR_NOT_SUPPORTED", "driver-too-old"),
    ("Resampling is not available in a CPU-only build.", "cpu-only-build"),
    ("CUDA kernels were not built, add -DSIM_CUDA=ON when configuring", "cpu-only-build"),
    ("[sim] backend 'cuda' is unsupported, switching to CPU", "cpu-only-build"),
    ("ImportError: ops.so: undefined symbol: cudaConfigureCall", "mixed-toolkit-versions"),
    ("net.cpp:8:3: error: cannot convert 'cudnnDataType_t' to 'int*'", "api-removed"),
    ("nvcc fatal   : Unknown option '--optix-ir'", "toolkit-too-old"),
    (
        "checking for cufftPlan1d in -lcufft... no\nconfigure: error: no cuFFT",
        "library-search-path",
    ),
    ("Using 1 GPU\nOutOfMemoryError      Traceback (most recent call last)", "out-of-memory"),
    ("cudaIpcGetMemHandle: cudaErrorOperatingSystem", "feature-unsupported-on-device"),
    ("error: cannot allocate 9 GB (HOST_PINNED): cudaErrorInvalidValue", "pinned-memory-limit"),
    ("ptxas fatal   : Unsupported .target 'sm_120'", "arch-too-new"),
    ("GPU0 31.2 MH/s\nCUDA error: unspecified launch failure", "gpu-hardware-fault"),
    ("k.cu(3): error: expected an expression\n   k< < <a,b> > >(d);", "launch-not-configured"),
    ("E0029 expected an expression\n   k<<<a,b>>>(d);", "cuda-in-cpp-file"),
    (
        'Could NOT find CUDA: Found unsuitable version "12.4", but required is exact\n'
        '  version "11.8"',
        "cmake-toolkit-not-found",
    ),
    (
        "a.cu:4:1: error: use of built-in trait '__decay(T)' in function signature",
        "host-compiler-too-new",
    ),
    ("FATAL: Invalid GPU index 3", "no-visible-device"),
    ("Error: cannot find any GPU device", "no-visible-device"),
    ("[error] This application requires a CUDA-capable GPU", "no-visible-device"),
    ("fatal: CUresult=35\n\nstack follows", "driver-too-old"),
    ("Error: the driver does not support CUDA 12.8", "driver-too-old"),
    ("solver error: GPU broad phase failed! 700\nA new context is made.", "missing-bounds-check"),
    ("fill.cpp:8: cudaMallocHost, code: 999, reason: unknown error", "driver-init-failure"),
    ("ERROR: a BoundsError was thrown during kernel execution.", "device-assert"),
    ("InternalError: GPU sync failed", "sticky-error"),
    ("RuntimeError: this kernel requires sm_80 or newer", "library-does-not-support-gpu"),
    ("Error: CUDA runtime library not found", "runtime-library-path"),
    ("ImportError: /opt/libtorch.so: undefined symbol: cublasGetMode", "mixed-toolkit-versions"),
    ("/bin/sh: 1: -ccbin: not found", "nvcc-not-found"),
    ("blur.cu: line 3: __global__: command not found", "nvcc-not-found"),
    ("configure: error: cannot find CUDA", "cuda-home-unset"),
    ("g++: error: /opt/cuda/lib/libcufft.so: No such file or directory", "library-search-path"),
    ('a.cu(4): error: identifier "float_as_int" is undefined', "api-removed"),
    ("a.c:4:9: error: 'cudaMemcpyDeviceToHost' undeclared", "cuda-header-path"),
    ("pycuda.LogicError: cuLaunchKernel failed: invalid resource handle", "driver-context-thread"),
    ("Segmentation fault\nCMake Error at a_generated_b.cu.o.cmake:2 (message):", "compiler-crash"),
    ("tracer.cu:40: CUDA error: invalid device symbol", "no-kernel-image"),
    ("a.cu:40: cudaMemcpyToSymbol(&k, p, 4): invalid device symbol", "symbol-address"),
    ("libnvrtc.so.9: undefined symbol: nvrtcGetCUBIN", "mixed-toolkit-versions"),
    ("Error: this build has no GPU support", "cpu-only-build"),
    ("warning: Cuda API error detected: cudaMalloc returned (0x2)", "out-of-memory"),
    ("warning: Cuda API error detected: cudaMemcpy returned (0x2bc)", "missing-bounds-check"),
    (
        "run.py in launchKernel()\n\nrun.py in check()\n\nCUDA_ERROR_INVALID_VALUE",
        "dynamic-shared-opt-in",
    ),
    ('a.cu(4): error: identifier "cudaBindTexture2D" is undefined', "texture-reference-removed"),
    ('a.cu(4): error: identifier "cudaUnbindTexture" is undefined', "texture-reference-removed"),
    ("fuse.cpp:40: CU error (701)", "too-many-registers"),
    ("ERROR: [CUDA] failure: 209, file: track.cpp", "no-kernel-image"),
    ("ERROR: failed to launch kernel blur_rows 700", "missing-bounds-check"),
    ("step.cu:4: CUDA error: no kernel image", "no-kernel-image"),
    ("ValueError: GPU index (2) is invalid", "no-visible-device"),
    ("ERROR: the solver wants CUDA, but there is no GPU", "no-visible-device"),
    (
        "a.cu(7): error: calling a **host** function from a **global** function is not allowed",
        "host-function-in-kernel",
    ),
    (
        "pool.cc:9: Check failed: rc == cudaSuccess || rc == cudaErrorCudartUnloading: "
        "CUDA error: out of memory",
        "out-of-memory",
    ),
    ("pool.cc:9: Check failed: cudaErrorCudartUnloading", "global-destructor"),
    ("I stub.cc:3] Could not find cuda drivers on your machine", "runtime-library-path"),
    ("signal CUDA_EXCEPTION_15: Invalid Managed Memory Access", "managed-no-sync"),
    ("F config.h:8] Check failed: work_element_count > 0 (-5 vs. 0)", "index-overflow"),
    ("F config.h:8] Check failed: work_element_count > 0 (0 vs. 0)", "empty-grid"),
    ("ERROR: you are using the CPU version, so install mesher-gpu", "cpu-only-build"),
]

# No sign knows these, so each is answered by its family.
FAMILY_WORDINGS = [
    ("ImportError: the fused CUDA operators could not be imported", "cpu-only-build"),
    ("/a/site-packages/torch/include/c10/a.h(4): error: bad pack", "torch-extension-mismatch"),
    ("ERROR: GPU discovery failed", "no-visible-device"),
    ("ERROR: backend not registered: CUDA", "cpu-only-build"),
    ("-- Probing for a CUDA compiler - NOTFOUND", "cmake-compiler-not-found"),
    ("setup.py:9: error: CUDA is not availible", "cuda-home-unset"),
    ("ERROR: could not find/open a usable accelerator device", "no-visible-device"),
    ("pool.cc:8] Check failed: num_gpus > 0", "no-visible-device"),
    ("ERROR: mesher wasn't build with CUDA", "cpu-only-build"),
    ("ERROR: the atlas exceeds the free VRAM", "out-of-memory"),
    ("ERROR: please upgrade the NVIDIA display driver", "driver-too-old"),
    ("net.cu:5: Assertion `plan.build(cudnn_handle)' failed.", "cudnn-status-failure"),
    ("ring.cc:5: Assertion `join(nccl_ring)' failed.", "nccl-setup-error"),
    ("mul.cu:5: Assertion `gemm(cublas_handle)' failed.", "library-init-no-memory"),
    ("C:\\src\\scan.cuh(12): error C2988: unrecognizable template", "cuda-in-cpp-file"),
    ("/opt/cuda/include/crt/math.h(9): error: cannot overload this", "host-compiler-too-new"),
    ("nvcc a.cu\n/usr/include/c++/99/tuple:4:1: error: bad pack", "host-compiler-too-new"),
    ("ERROR: this copy of mesher does not contain GPU support", "cpu-only-build"),
    ("ERROR: you must configure mesher with MESHER_CUDA=ON", "cpu-only-build"),
    ("threads 4\nGPU solver not compiled", "cpu-only-build"),
    ("ERROR: the cache takes too much memory on the GPU", "out-of-memory"),
    ("add.cc:4] Check failed: a.ctx == b.ctx (gpu(1) vs. gpu(2))", "tensor-device-mismatch"),
    ("OSError: could not load the CUDA backend", "runtime-library-path"),
    ("nvcc a.cu\nLLVM ERROR: cannot select a node", "compiler-crash"),
    ("ERROR in /Downloads/atlas.png: the atlas exceeds the free VRAM", "out-of-memory"),
    ("on gpu 0\nAssertionError: Not equal to tolerance rtol=1e-07", "float-equality"),
    ("using CUDA\nERROR: the product does not match the CPU result", "float-equality"),
    ("Failed to create an FFT plan for 4096 points", "library-init-no-memory"),
    ("ERROR: unsupported CUDA toolkit version 9020", "toolkit-too-old"),
    ("Assertion rc == cudaSuccess failed in Arena::~Arena() at arena.cpp:31", "global-destructor"),
]

UNRELATED = [
    "Memory access fault by GPU node-2 (Agent handle: 0x1) on address (nil).",
    "UnsatisfiedLinkError: libcudart_jni.so: libc.so.6: version `GLIBC_2.38' not found",
    "queue 3: HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION",
    "ModuleNotFoundError: No module named 'barracuda'",
    "nvlink warning : Skipping incompatible '/usr/lib/libdl.a' when searching for -ldl",
    "module 'sim' has no attribute 'cufft'",
    "checking for cuInit in -lcuda... no\nconfigure: error: zlib is required",
    "OutOfMemoryError      Traceback (most recent call last)",
    "AssertionError: Not equal to tolerance rtol=1e-07",
    "g++ a.cpp\n/usr/include/c++/99/tuple:4:1: error: bad pack",
    "nvcc a.cu\n/usr/include/c++/99/tuple:4:1: error: no matching function for call",
    "nvcc -c a.cu\nscan.cuh(12): error C2988: unrecognizable template",
    "clang a.c\nLLVM ERROR: cannot select a node",
    'net.cpp:4: nvinfer1::Weights read(): Assertion `ok && "Cannot open weights"\' failed.',
    "ERROR: pygpu is missing or is too old",
    "nvcc fatal   : Could not open output file build/cuda_backend.dir/a.cu.o",
    "Failed to read the lease of GPU worker 3",
    "ERROR: configs/gpu.yaml was not found",
    "ERROR: failed to download cudnn",
    "ERROR: the atlas exceeds the free VRAM of the Vulkan device",
    "WARNING: the atlas exceeds the free VRAM\nERROR: scene.obj has no faces",
    "Error using gpuArray/reshape\nNumber of elements must not change.",
    "error The cuda backend needs a weights file.",
    "nvmlDeviceGetPowerUsage():Not Supported",
    "Error: cannot find GPU profile 'quiet'",
    "INFO: Number of CUDA devices: 2",
    "/bin/sh: 1: -Wall: not found",
    "g++: error: /opt/lib/libcurl.so: No such file or directory",
    "a.cpp:1:10: fatal error: optional: No such file or directory",
    "nvcc a.o -o a\na.o: undefined reference to `cv::imread(std::__cxx11::basic_string<char>)'",
    "ERROR: foo 1.0 requires cuda-python>=12, but you have cuda-python 11.8",
    "-- Could NOT find NCCL (missing: NCCL_LIBRARY)\nCMake Error at a.txt:4:\n  no such folder",
    "UserWarning: Can't initialize NVML\nTraceback (most recent call last):\nKeyError: 'x'",
    "WARNING: No GPU/TPU found, falling back to CPU.\nTypeError: incompatible shapes",
    NOT_LOADED + "ImportError: cannot import name 'layers' from 'keras'",
    "main.cpp:(.text+0x1f): undefined reference to `greet(std::__cxx11::basic_string<char>)'",
    "main.cpp:(.text+0xc10): undefined reference to `name[abi:cxx11]()'",
    "ImportError: text.so: undefined symbol: _Z5splitRKSs",
    "main.go:(.text+0x9): in function `_cgo_1f_Cfunc_add': undefined reference to `add'",
    "2031-01-02T03:04:05Z  WARN launcher: flash attention is not installed, so no custom kernels",
    NOT_LOADED + "Traceback (most recent call last):\nKeyError: 'labels'",
    "E cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_NO_DEVICE\n"
    "ModuleNotFoundError: No module named 'yaml'",
    "using cuda:0\nMemoryError: Unable to allocate 74.5 GiB for an array with shape (100000,)",
    "using cuda:0\nRuntimeError: DefaultCPUAllocator: not enough memory: you tried to allocate 9",
    "using cuda:0\nOSError: [Errno 12] Cannot allocate memory",
    "using cuda:0\nOSError: [Errno 28] No space left on device",
    "using cuda:0\nRuntimeError: size mismatch, m1: [4 x 8], m2: [9 x 2]",
    "using cuda:0\nPermissionError: [Errno 1] Operation not permitted: 'out'",
    "grpc.RpcError: RESOURCE_EXHAUSTED: Received message larger than max",
    "Error: Device memory allocation failed in vkAllocateMemory",
    "ERROR: No matching distribution found for cupy-cuda12x",
    "ERROR: Could not find a version that satisfies the requirement nvidia-cudnn-cu12==9.1",
    "Error: failed to fetch cuda-keyring.deb: 404 Not Found",
    "HTTPError: downloading cuda_12.4.run failed: 500",
    "curl: (22) downloading the cuda installer returned error: 401",
    "nvcc -c a.cu\nerror: command '/usr/local/cuda/bin/nvcc' failed with exit status 2",
    "make: *** [Makefile:9: cuda] Error 2",
    "ERROR: cuda_build.sh returned 1",
    "ImportError: libGL.so.1: cannot open shared object file: No such file or directory",
    "ERROR: Could not load library libcurl.so.4",
    "ImportError: DLL load failed while importing _ssl: The module could not be found.",
    "error: command 'cl.exe' failed: None",
    "ld: error: a.o was not built for this architecture",
    "using cuda:0\nOSError: [Errno 18] Invalid cross-device link",
    "using cuda:0\nRuntimeError: DataLoader worker (pid 9) is killed by signal: Bus error.",
    "clCreateBuffer(): CL_MEM_OBJECT_ALLOCATION_FAILURE",
    "INFO: serving on cuda:0, status: 200",
    "ERROR: your pip is too old",
    "INFO: cuInit returned 0",
    'a.cu(3): error: expected a ";"',
    "Matrix.cpp:9] Check failed: a <= b (2 vs. 0)",
]


@pytest.mark.parametrize(
    ("log", "cause"), [(log, cause) for cause, logs in FIRST_ANSWERS.items() for log in logs]
)
def test_the_first_answer(log, cause):
    assert ids(log)[:1] == [cause]


@pytest.mark.parametrize(("log", "cause"), OTHER_WORDINGS)
def test_a_program_s_own_wording(log, cause):
    assert ids(log)[:1] == [cause]


@pytest.mark.parametrize(("log", "cause"), FAMILY_WORDINGS)
def test_a_family_answers_a_new_wording_and_says_that_it_guesses(log, cause):
    first = findings(log)[0]
    assert (first.id, first.line) == (cause, log.count("\n") + 1)
    assert first.advice.startswith("This is a guess")


def test_a_guess_is_not_headed_as_a_known_message():
    text = render(diagnose(io.BytesIO(b"CUDA error: out of memmory"), causes()))
    assert "not a known one" in text
    assert "known causes" not in text


@pytest.mark.parametrize("name", ["threadidx", "ThreadIdx", "blockidx", "blockdim", "GridDim"])
def test_a_built_in_variable_with_wrong_capitals_is_not_blamed_on_the_file(name):
    found = findings(f'a.cu(9): error: identifier "{name}" is undefined')
    assert [each.id for each in found] == ["first-index"]
    assert f"capitals in {name}" in found[0].advice


@pytest.mark.parametrize(("name", "causes"), [("Printf", []), ("__Global__", ["misspelt-name"])])
def test_a_name_with_wrong_capitals_is_not_taken_for_the_right_one(name, causes):
    assert ids(f'a.cu(9): error: identifier "{name}" is undefined') == causes


def test_a_family_gives_way_to_any_sign():
    log = "ERROR: the atlas exceeds the free VRAM\nstep.cu:14: cudaErrorIllegalAddress\n"
    assert bugs(log) == ["missing-bounds-check"]


def test_a_family_is_found_at_the_end_of_a_long_log():
    found = findings("step done\n" * 80_000 + "ERROR: the atlas exceeds the free VRAM\n")
    assert (found[0].id, found[0].line) == ("out-of-memory", 80_001)


def test_every_family_names_causes_that_exist():
    named = {each for family in families().family.values() for each in family.causes}
    assert named <= {each.id for each in causes()}


def test_the_launch_calls_that_cuda_10_removed_have_a_replacement():
    first = findings('a.cu(4): error: identifier "cudaSetupArgument" is undefined')[0]
    assert (first.id, first.replacement) == ("api-removed", "cudaLaunchKernel")


@pytest.mark.parametrize("log", UNRELATED)
def test_an_unrelated_failure_gets_no_answer(log):
    assert ids(log) == []


def test_spaces_in_a_launch_that_nvcc_reads_are_one_bug():
    launch = "   k<< <a,b> >>(d);\n"
    log = f'k.cu(3): error: expected an expression\n{launch}\nk.cu(3): error: expected a ">>>"\n'
    assert ids(log + launch) == ["launch-not-configured"]


def test_a_status_by_number_and_then_by_name_is_one_bug():
    log = "step.cu:9: CUDA error 700\nstep.cu:14: cudaErrorIllegalAddress\n"
    assert bugs(log) == ["missing-bounds-check"]


def test_a_status_with_no_page_of_its_own_gets_its_own_advice():
    assert "cuCtxSetCurrent" in findings("worker.cpp:33: CUDA_ERROR_INVALID_CONTEXT")[0].advice


def test_the_sieve_rules_out_no_pattern_that_matches():
    patterns = {each for cause in causes() for sign in cause.entry.sign for each in sign.wordings}
    for log in (log for logs in FIRST_ANSWERS.values() for log in logs):
        sieve = Sieve(log)
        missed = [x for x in patterns if compiled(x).search(log) and not sieve.may_match(x)]
        assert missed == []


@pytest.mark.parametrize(
    ("pattern", "may_match"),
    [
        ("(?:find|load) CUDA", False),
        ("(?:find|(?:re)?build) CUDA", True),
        ("(?:find|load)?CUDA", True),
        ("(?:find){0,2}CUDA", True),
        ("CUDA(?!find|load)", True),
        ("(?:find) it|CUDA", True),
        ("find|CUDA", True),
        ("builds? CUDA", True),
        ("find CUDA", False),
    ],
)
def test_the_sieve_needs_one_alternative_of_each_required_group(pattern, may_match):
    assert Sieve("build CUDA").may_match(pattern) is may_match
