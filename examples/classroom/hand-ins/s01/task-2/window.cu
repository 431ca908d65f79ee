// Makes a Hann window: the bell-shaped weights that taper a signal before a Fourier transform.
#include "clinic/device_buffer.hpp"
#include "clinic/io.hpp"

__global__ void hann_kernel(float* window, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const float sine = sinpif(static_cast<float>(i) / n);
  if (i < n) window[i] = sine * sine;
}

std::vector<float> hann_window(size_t n) {
  if (n == 0) return {};
  clinic::DeviceBuffer<float> window(n);
  constexpr unsigned threads = 256;
  const unsigned blocks = (n + threads - 1) / threads;
  hann_kernel<<<blocks, threads>>>(window.data(), n);
  CUDA_CHECK(cudaGetLastError());
  return window.to_host();
}

int main() {
  while (clinic::next_case()) {
    clinic::output("window", hann_window(clinic::input_value<size_t>("n", 1000)));
  }
}
