#include <utility>

#include "runtime/context.hpp"

using namespace emu;

namespace {

struct Wording {
  const char* name;
  const char* text;
};

// Those that the emulator returns, in the words by which people search for them.
Wording wording_of(cudaError_t error) {
#define EMU_WORDING(code, text) \
  case code:                    \
    return {                    \
      #code, text               \
    }
  switch (error) {
    EMU_WORDING(cudaSuccess, "no error");
    EMU_WORDING(cudaErrorInvalidValue, "invalid argument");
    EMU_WORDING(cudaErrorMemoryAllocation, "out of memory");
    EMU_WORDING(cudaErrorInvalidConfiguration, "invalid configuration argument");
    EMU_WORDING(cudaErrorInvalidPitchValue, "invalid pitch argument");
    EMU_WORDING(cudaErrorInvalidSymbol, "invalid device symbol");
    EMU_WORDING(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy");
    EMU_WORDING(cudaErrorInvalidDeviceFunction, "invalid device function");
    EMU_WORDING(cudaErrorInvalidDevice, "invalid device ordinal");
    EMU_WORDING(cudaErrorInvalidResourceHandle, "invalid resource handle");
    EMU_WORDING(cudaErrorNotReady, "device not ready");
    EMU_WORDING(cudaErrorIllegalAddress, "an illegal memory access was encountered");
    EMU_WORDING(cudaErrorLaunchTimeout, "the launch timed out and was terminated");
    EMU_WORDING(cudaErrorAssert, "device-side assert triggered");
    EMU_WORDING(cudaErrorMisalignedAddress, "misaligned address");
    EMU_WORDING(cudaErrorLaunchFailure, "unspecified launch failure");
    EMU_WORDING(cudaErrorStreamCaptureUnsupported,
                "operation not permitted when stream is capturing");
    default:
      stop_as_unsupported("the name of error " + std::to_string(error));
  }
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) {
  return wording_of(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
  return wording_of(error).text;
}

cudaError_t cudaPeekAtLastError() {
  call([](Context& context) {
    context.device.tell(&Observer::last_error_read);
    return cudaSuccess;
  });
  return last_error();
}

cudaError_t cudaGetLastError() {
  cudaPeekAtLastError();
  return std::exchange(last_error(), cudaSuccess);
}
