// Holds each sample of a recording between two levels.
#include "clinic/device_buffer.hpp"
#include "clinic/io.hpp"

__global__ void limit_kernel(const float* from, float* to, size_t n, float low, float high) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) to[i] = fminf(fmaxf(from[i], low), high);
}

std::vector<float> limit(const std::vector<float>& samples, float low, float high) {
  if (samples.empty()) return {};
  const clinic::DeviceBuffer<float> front(samples);
  clinic::DeviceBuffer<float> back(samples.size());
  constexpr unsigned threads = 256;
  const unsigned blocks = (samples.size() + threads - 1) / threads;
  limit_kernel<<<blocks, threads>>>(front.data(), back.data(), samples.size(), low, high);
  CUDA_CHECK(cudaGetLastError());
  return back.to_host();
}

int main() {
  while (clinic::next_case()) {
    const auto samples = clinic::input<float>("samples", {-9, 0.5f, 4});
    const auto low = clinic::input_value<float>("low", -1);
    const auto high = clinic::input_value<float>("high", 1);
    clinic::output("limited", limit(samples, low, high));
  }
}
