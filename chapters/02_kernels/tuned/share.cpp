// One thread's share of a product: how it is cut up for the caches, and what is packed.
#include <algorithm>
#include <ordo/detail/parallel.hpp>
#include <ordo/detail/scratch.hpp>
#include <ordo/detail/tuned.hpp>

namespace ordo::detail {
namespace {

/// The most rows of `a` that a thread holds packed.
constexpr Index kPackedRows = 22 * kTileRows;

/// Lines of a matrix that are this many floats apart compete for a few of a cache's sets.
constexpr Index kCrowdingStride = 512;

/// Copies `a` into strips of kTileRows rows, which are valid until the next call.
const float* pack_strips(const ConstMatrix& a) {
  thread_local Scratch scratch;
  float* const strips = scratch.matrix(kPackedRows, kBlockDepth).data;
  pack_panels<kTileRows>(a.transposed(), strips);
  return strips;
}

/// multiply_panels(), from the packed copy of `a`.
void multiply_strips(const Product& block, const float* strips, Index panel_stride) {
  const Index depth = block.a.columns;
  for (Index row = 0; row < block.c.rows; row += kTileRows) {
    const Index height = std::min(kTileRows, block.c.rows - row);
    Product strip = part_of(block, row, 0, height, block.c.columns);
    strip.a = {strips + row * depth, height, depth, 1, kTileRows};
    multiply_panels(strip, panel_stride);
  }
}

/// The AVX-512 tile reads four whole cache lines from each row of `b`. That is so nearly as good as
/// a packed copy that only many rows of `a` repay the copying.
bool reads_b_in_place(const Product& share) {
  constexpr Index kRowsThatRepay = 256;
  return use_avx512() && share.c.rows <= kRowsThatRepay && share.b.column_stride == 1 &&
         share.b.row_stride <= kCrowdingStride && share.b.columns % kTileColumns == 0;
}

/// Packs the `b` of `block` if that repays it, and returns how far apart its panels then are.
Index make_panels(Product& block) {
  if (reads_b_in_place(block)) return kTileColumns;
  float* const panels = room_for_b();
  pack_panels<kTileColumns>(block.b, panels);
  block.b = {panels, block.b.rows, block.b.columns, kTileColumns};
  return block.b.rows * kTileColumns;
}

/// Holds a block of `b`, while `a` passes by. It packs an `a` whose columns are far apart.
void multiply_holding_b(const Product& share) {
  // Wider blocks read `a` fewer times, and processors with AVX-512 have the cache for them.
  const Index width = use_avx512() ? kPackedFloats / kBlockDepth : kBlockColumns;
  const Index m = share.c.rows, n = share.c.columns;
  for (Index column = 0; column < n; column += width) {
    const Product columns = part_of(share, 0, column, m, std::min(width, n - column));
    for (Index p = 0; p < share.a.columns; p += kBlockDepth) {
      Product block = terms_from(columns, p);
      const Index panel_stride = make_panels(block);
      if (block.a.column_stride < kCrowdingStride) {
        multiply_panels(block, panel_stride);
        continue;
      }
      for (Index row = 0; row < m; row += kPackedRows) {
        const Product rows =
            part_of(block, row, 0, std::min(kPackedRows, m - row), block.c.columns);
        multiply_strips(rows, pack_strips(rows.a), panel_stride);
      }
    }
  }
}

/// Holds a packed block of all the rows of `a`, while `b` passes by a few panels at a time.
void multiply_holding_a(const Product& share) {
  constexpr Index kWidth = 4 * kTileColumns;
  const Index m = share.c.rows, n = share.c.columns;
  for (Index p = 0; p < share.a.columns; p += kBlockDepth) {
    const Product terms = terms_from(share, p);
    const float* const strips = pack_strips(terms.a);
    for (Index column = 0; column < n; column += kWidth) {
      Product block = part_of(terms, 0, column, m, std::min(kWidth, n - column));
      const Index panel_stride = make_panels(block);
      multiply_strips(block, strips, panel_stride);
    }
  }
}

}  // namespace

float* room_for_b() {
  thread_local Scratch scratch;
  return scratch.matrix(1, kPackedFloats).data;
}

void multiply_share(const Product& share) {
  const bool a_is_small_and_transposed =
      share.a.column_stride != 1 && share.c.rows <= std::min(kPackedRows, share.c.columns);
  a_is_small_and_transposed ? multiply_holding_a(share) : multiply_holding_b(share);
}

}  // namespace ordo::detail
