// Element-wise arithmetic and sums, forward and backward.
#include <ordo/detail/gradients.hpp>
#include <ordo/detail/parallel.hpp>
#include <ordo/operations.hpp>

namespace ordo {
namespace {

/// `a + b`. A model adds contiguous tensors of one shape, which need no cursor.
Tensor add(const Tensor& a, const Tensor& b) {
  if (a.shape() != b.shape() || !a.is_contiguous() || !b.is_contiguous()) return a + b;
  Tensor result = Tensor::uninitialized(a.shape());
  detail::for_each_element(a.size(), [x = a.data(), y = b.data(), out = result.data()](Index i) {
    out[i] = x[i] + y[i];
  });
  return result;
}

Tensor scaled(const Tensor& tensor, float factor) {
  const Tensor input = tensor.contiguous();
  Tensor result = Tensor::uninitialized(input.shape());
  detail::for_each_element(input.size(), [factor, x = input.data(), out = result.data()](Index i) {
    out[i] = factor * x[i];
  });
  return result;
}

}  // namespace

// [add]
Variable operator+(const Variable& a, const Variable& b) {
  return record(add(a.value(), b.value()), {a, b}, [a, b](const Tensor& gradient) {
    a.add_gradient(detail::unbroadcast(gradient, a.shape()));
    b.add_gradient(detail::unbroadcast(gradient, b.shape()));
  });
}
// [add]

Variable operator-(const Variable& a, const Variable& b) {
  return record(a.value() - b.value(), {a, b}, [a, b](const Tensor& gradient) {
    a.add_gradient(detail::unbroadcast(gradient, a.shape()));
    b.add_gradient(detail::unbroadcast(gradient, b.shape()) * -1);
  });
}

Variable operator*(const Variable& a, const Variable& b) {
  return record(a.value() * b.value(), {a, b},
                [a, b](const Tensor& gradient) { detail::multiply_backward(a, b, gradient); });
}

// [scale]
Variable operator*(const Variable& a, float factor) {
  return record(scaled(a.value(), factor), {a},
                [a, factor](const Tensor& gradient) { a.add_gradient(scaled(gradient, factor)); });
}
// [scale]

Variable sum(const Variable& x) {
  return record(sum(x.value()), {x},
                [x](const Tensor& gradient) { x.add_gradient(gradient.broadcast_to(x.shape())); });
}

Variable mean(const Variable& x) {
  return sum(x) * (1 / static_cast<float>(x.value().size()));
}

}  // namespace ordo
