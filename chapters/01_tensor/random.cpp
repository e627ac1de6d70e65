#include <ordo/random.hpp>

#include <cmath>
#include <numbers>
#include <ordo/detail/message.hpp>

namespace ordo {

// [bits]
std::uint64_t Random::bits() {
  state_ += 0x9e3779b97f4a7c15;  // The state only counts; the lines below scramble the count.
  std::uint64_t z = state_;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}
// [bits]

double Random::uniform() {
  return static_cast<double>(bits() >> 11) * 0x1p-53;  // A double holds 53 bits.
}

Index Random::below(Index bound) {
  if (bound <= 0)
    throw InvalidArgument(detail::message("below: bound ", bound, " is not positive"));
  // The remainder favours small values by bound / 2^64, which no experiment here could detect.
  return static_cast<Index>(bits() % static_cast<std::uint64_t>(bound));
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));  // 1 - u is never 0.
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

Tensor Random::normal_tensor(const Shape& shape, float deviation) {
  if (deviation == 0) return Tensor::zeros(shape);
  Tensor tensor = Tensor::uninitialized(shape);
  for (float& value : tensor.values()) value = static_cast<float>(deviation * normal());
  return tensor;
}

Ids Random::ids(Index batch, Index time, Id bound) {
  Ids ids = Ids::full(batch, time, 0);
  for (Id& id : ids.values()) id = static_cast<Id>(below(bound));
  return ids;
}

}  // namespace ordo
