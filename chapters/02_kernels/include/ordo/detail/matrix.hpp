/// @file
/// Matrices as the kernels see them, and their product.
#pragma once

#include <ordo/shape.hpp>
#include <span>

namespace ordo::detail {

/// Floats that belong to someone else, seen as a matrix.
template <class Float>
struct BasicMatrix {
  Float* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index row_stride = columns;
  Index column_stride = 1;

  /// Always inlined, or under UBSan Clang would call it from the AVX2 loops.
  [[gnu::always_inline]] Float& operator()(Index row, Index column) const {
    return data[row * row_stride + column * column_stride];
  }
  BasicMatrix transposed() const { return {data, columns, rows, column_stride, row_stride}; }

  /// `height` rows and `width` columns, from (`row`, `column`). A part of no matrix is no matrix.
  BasicMatrix part(Index row, Index column, Index height, Index width) const {
    if (data == nullptr) return {};
    return {data + row * row_stride + column * column_stride, height, width, row_stride,
            column_stride};
  }
  /// One row. Needs a column stride of 1.
  std::span<Float> row(Index index) const {
    return {data + index * row_stride, static_cast<std::size_t>(columns)};
  }
  operator BasicMatrix<const float>() const requires(!std::is_const_v<Float>) {
    return {data, rows, columns, row_stride, column_stride};
  }
};

using Matrix = BasicMatrix<float>;
using ConstMatrix = BasicMatrix<const float>;

/// Copies between matrices of one size and any strides, on the calling thread.
void copy_matrix(const ConstMatrix& from, const Matrix& to);

/// `c = a b + bias + addend`. Adding while the result is still in registers saves a trip through
/// memory. `a` and `b` may have any strides; `c` and `addend` have a column stride of 1.
struct Product {
  ConstMatrix a;                ///< [m, k]
  ConstMatrix b;                ///< [k, n]
  Matrix c;                     ///< [m, n]
  const float* bias = nullptr;  ///< [n], added to every row; or none.
  ConstMatrix addend{};         ///< [m, n]; or none. It may be `c` itself.
};

/// Computes the product on all threads. The caller has checked the sizes.
void multiply(const Product& product);

}  // namespace ordo::detail
