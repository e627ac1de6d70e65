/// @file
/// The parts of the tuned product. A program that holds a learner's product has none of them.
#pragma once

#include <algorithm>
#include <ordo/detail/product.hpp>

namespace ordo::detail {

/// Computes a row of tiles: 1 to kTileRows rows, and a multiple of kTileColumns columns. Its `b`
/// lies in panels, as for multiply_panels().
using StripKernel = void (*)(const Product& strip, Index panel_stride);

/// The strip kernel for any processor.
void multiply_strip_portable(const Product& strip, Index panel_stride);

#if ORDO_X86
/// Takes four panels at once, and gives the bits of multiply_tile_avx2().
void multiply_strip_avx512(const Product& strip, Index panel_stride);
#endif

/// Like multiply_block(), for a `b` that lies in panels of kTileColumns columns, which start
/// `panel_stride` floats apart. The last panel must be readable to its full width.
void multiply_panels(const Product& block, Index panel_stride);

/// The block of `product` whose terms start at number `p`. Later blocks add to what the first one
/// wrote. Every path cuts its sums here, and so they all round alike.
inline Product terms_from(const Product& product, Index p) {
  const auto& [a, b, c, bias, addend] = product;
  const Index depth = std::min(kBlockDepth, a.columns - p);
  return {a.part(0, p, a.rows, depth), b.part(p, 0, depth, b.columns), c, p == 0 ? bias : nullptr,
          p == 0 ? addend : ConstMatrix(c)};
}

/// The most of `b` that a thread holds packed: 256 KB, which stay in its second-level cache.
constexpr Index kPackedFloats = 2 * kBlockDepth * kBlockColumns;

/// The calling thread's own kPackedFloats.
float* room_for_b();

/// Like multiply_blocked(), but it pads the last panel of `b`, and packs only what repays it.
void multiply_share(const Product& share);

/// Whether `a` has so few rows that each number of `b` is used once or twice: packing can't pay.
bool is_thin(const Product& product);

/// Computes a thin product on all threads, reading `b` once, in the order in which it lies.
void multiply_thin(const Product& product);

/// Copies `from` into panels of `Width` columns, each panel's rows side by side, and fills the last
/// panel out with zeros. `Width` is kTileRows or kTileColumns.
template <Index Width>
void pack_panels(const ConstMatrix& from, float* panels);

}  // namespace ordo::detail
