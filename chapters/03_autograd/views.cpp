// Operations that only move numbers. Their backward passes move the gradient back.
#include <ordo/detail/gradients.hpp>
#include <ordo/detail/message.hpp>
#include <ordo/detail/strides.hpp>
#include <ordo/operations.hpp>

namespace ordo {

Variable reshape(const Variable& x, const Shape& shape) {
  return record(x.value().reshape(shape), {x},
                [x](const Tensor& gradient) { x.add_gradient(gradient.reshape(x.shape())); });
}

Variable transpose(const Variable& x, Index first, Index second) {
  return record(x.value().transpose(first, second), {x},
                [=](const Tensor& gradient) { x.add_gradient(gradient.transpose(first, second)); });
}

Variable slice(const Variable& x, Index axis, Index begin, Index end) {
  return record(x.value().slice(axis, begin, end), {x}, [=](const Tensor& gradient) {
    Tensor part = x.mutable_gradient().slice(axis, begin, end);
    part.copy_from(part + gradient);
  });
}

Variable broadcast_to(const Variable& x, const Shape& shape) {
  return record(x.value().broadcast_to(shape), {x}, [x](const Tensor& gradient) {
    x.add_gradient(detail::unbroadcast(gradient, x.shape()));
  });
}

Variable concatenate(const Variable& a, const Variable& b, Index axis) {
  axis = detail::resolve_axis("concatenate", a.shape(), axis);
  Shape shape = a.shape();
  const Index split = shape[axis];
  if (shape.size() == b.shape().size()) shape[axis] = b.shape()[axis];
  if (shape != b.shape()) {
    throw ShapeError(detail::message("concatenate: can't join ", a.shape(), " and ", b.shape(),
                                     " along axis ", axis));
  }
  const Index end = shape[axis] += split;
  Tensor joined = Tensor::uninitialized(shape);
  joined.slice(axis, 0, split).copy_from(a.value());
  joined.slice(axis, split, end).copy_from(b.value());
  return record(joined, {a, b}, [=](const Tensor& gradient) {
    a.add_gradient(gradient.slice(axis, 0, split));
    b.add_gradient(gradient.slice(axis, split, end));
  });
}

}  // namespace ordo
