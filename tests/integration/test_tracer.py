"""The launch tracer, on stand-ins for the driver and for a maths library."""

import pytest

from clinic.devices import tracing
from clinic.files import write_files
from support.commands import run

LIBRARY = b"""
#include <string.h>
int cuLaunchKernel(void* kernel) { return kernel == 0; }
static int elapsed(float* time, int ready) { *time = 2; return ready ? 0 : 600; }
int cuGetProcAddress_v2(const char* name, void** function) { *function = elapsed; return 0; }
int cublasSgemm_v2(long a, long b, long c, long d, long e, long f, double x, long g, long h) {
  return !(a + b + c + d + e + f == 21 && x == 0.5 && g == 7 && h == 8);
}
"""
PROGRAM = b"""
int cuLaunchKernel(void*), cuGetProcAddress_v2(const char*, void*);
int cublasSgemm_v2(long, long, long, long, long, long, double, long, long);
int main(int succeed, char** words) {
  int (*elapsed)(float*, int);
  float time = 0;
  cuGetProcAddress_v2("cuEventElapsedTime", &elapsed);
  int failed = (elapsed(&time, --succeed) != 0) + cuLaunchKernel(succeed ? words : 0);
  return failed + cublasSgemm_v2(1, 2, 3, 4, 5, 6, 0.5, 7, succeed ? 8 : 9) + (time != 2);
}
"""
CALLS = ("cudaEventElapsedTime", "cublasLtMatmul|cublas*gemm*", "cudaGraphLaunch")


@pytest.mark.parametrize(("words", "status", "made"), [(["yes"], 0, CALLS[:2]), ([], 3, ())])
def test_it_reports_the_calls_that_succeed_and_changes_none(device, tmp_path, words, status, made):
    folder = tmp_path / "program"
    write_files(folder, {"library.c": LIBRARY, "main.c": PROGRAM})
    build = "gcc -shared -fPIC library.c -o libcuda.so && gcc main.c -L. -lcuda -Wl,-rpath,$PWD"
    assert run("sh", "-c", build, cwd=folder).returncode == 0
    (tmp_path / tracing.LIBRARY).symlink_to(device.builder.tracer(device.arch))
    assert run(*tracing.command(CALLS), "./a.out", *words, cwd=folder).returncode == status
    trace = tracing.read_trace((tmp_path / tracing.LOG).read_text(), CALLS, "")
    assert (trace.sought_driver, trace.launched, trace.calls) == (True, bool(made), {*made})
