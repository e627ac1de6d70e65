/// @file
/// How alike the rows of a table are, and whether that depends on their offset alone.
#pragma once

#include <ordo/tensor.hpp>

namespace ordo::detail {

/// The cosine between every two rows: [rows, width] to [rows, rows]. A row of zeros has a cosine of
/// 0 with every row, itself included. Exercise `11_probing/cosine_map`.
Tensor cosine_map(const Tensor& table);

/// Numbers the ways of getting from position `m` to a later position `n`, from 1 to below twice the
/// number of positions. They lie in lines of `columns`: a text is one line, and an image several.
constexpr Index offset_index(Index m, Index n, Index columns) {
  const Index down = n / columns - m / columns;
  const Index across = n % columns - m % columns;
  return down * (2 * columns - 1) + across;
}

/// How much of the variance among the cells above the diagonal of a square `map` is explained by
/// their offset_index(), from 0 to 1. It is 1 if there are no such cells, or their variance is
/// below 1e-12. Exercise `11_probing/offset_share`.
double offset_share(const Tensor& map, Index columns);

}  // namespace ordo::detail
