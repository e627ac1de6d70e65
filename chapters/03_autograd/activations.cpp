// GELU and dropout: what happens to each number on its own.
#include <ordo/detail/fast_exp.hpp>
#include <ordo/detail/gradients.hpp>
#include <ordo/detail/message.hpp>
#include <ordo/detail/parallel.hpp>
#include <ordo/operations.hpp>

namespace ordo {

Variable gelu(const Variable& x) {
  const Tensor input = x.value().contiguous();
  Tensor result = Tensor::uninitialized(x.shape());
  detail::for_each_element(input.size(), [in = input.data(), out = result.data()](Index i) {
    const float u = in[i] * (detail::kGeluLinear + detail::kGeluCubic * in[i] * in[i]);
    out[i] = in[i] / (1 + detail::fast_exp(-u));
  });

  return record(result, {x}, [x, input](const Tensor& gradient) {
    Tensor slopes = Tensor::uninitialized(x.shape());
    const std::span<const float> in = input.values(), from = gradient.values();
    const std::span<float> to = slopes.values();
    detail::parallel_for(input.size(), detail::kGrain, [&](Index begin, Index end) {
      const auto piece = [=](auto all) { return all.subspan(begin, end - begin); };
      detail::gelu_backward(piece(in), piece(from), piece(to));
    });
    x.add_gradient(slopes);
  });
}

Variable dropout(const Variable& x, float rate, Random& random) {
  if (!(rate >= 0 && rate < 1)) {
    throw InvalidArgument(detail::message("dropout: rate ", rate, " is not from 0 to below 1"));
  }
  if (rate == 0) return x;
  Tensor keep = Tensor::uninitialized(x.shape());
  for (float& factor : keep.values()) factor = random.uniform() < rate ? 0 : 1 / (1 - rate);
  return x * Variable(keep);
}

}  // namespace ordo
