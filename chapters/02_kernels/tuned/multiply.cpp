// The library's product: how it is cut up for the threads.
#include <algorithm>
#include <ordo/detail/claims.hpp>
#include <ordo/detail/parallel.hpp>
#include <ordo/detail/storage.hpp>
#include <ordo/detail/team.hpp>
#include <ordo/detail/tuned.hpp>
#include <ordo/detail/vector.hpp>

namespace ordo::detail {
namespace {

constexpr Index kClaimedRows = 4 * kTileRows;

Index in_whole_panels(Index columns) {
  return pieces_of(kTileColumns, columns) * kTileColumns;
}

/// Whether it has many tokens and a small matrix of weights, as the layers of a small model do.
bool is_tall(const Product& product, Index threads) {
  return product.a.column_stride == 1 && product.c.rows >= 4 * kClaimedRows * threads &&
         product.b.rows * in_whole_panels(product.b.columns) <= kPackedFloats;
}

/// Each thread packs the whole of `b` once, and then takes a few rows at a time. So a core that is
/// slower than the others, or is shared with another program, does fewer of them.
void multiply_tall(const Product& product, Index threads) {
  const Index m = product.c.rows, n = product.c.columns, k = product.a.columns;
  Claims claims(pieces_of(kClaimedRows, m), threads);
  parallel_for(threads, 1, [&](Index thread, Index) {
    float* const packed = room_for_b();
    for (bool first = true; const std::optional<Index> piece = claims.next(thread); first = false) {
      const Index row = *piece * kClaimedRows;
      const Product rows = part_of(product, row, 0, std::min(kClaimedRows, m - row), n);
      for (Index p = 0; p < k; p += kBlockDepth) {
        Product block = terms_from(rows, p);
        float* const panels = packed + p * in_whole_panels(n);
        if (first) pack_panels<kTileColumns>(block.b, panels);
        block.b = {panels, block.b.rows, n, kTileColumns};
        multiply_panels(block, block.b.rows * kTileColumns);
      }
    }
  });
}

/// Whether it sums over many tokens into a small result, as the gradient of such weights does.
bool is_deep(const Product& product, Index threads) {
  const Index results = product.c.rows * product.c.columns;
  return threads > 1 && product.a.column_stride != 1 && product.a.columns >= 2 * kBlockDepth &&
         results >= kGrain && results <= kPackedFloats;
}

/// Threads take blocks of terms, so each reads mostly the tokens that it wrote itself, and not
/// those in another core's cache. The blocks' sums are then added in order, as one thread adds
/// them.
void multiply_deep(const Product& product, Index threads) {
  const Index m = product.c.rows, n = product.c.columns;
  const Index blocks = pieces_of(kBlockDepth, product.a.columns);
  const std::shared_ptr<float> room = allocate_floats((blocks - 1) * m * n);
  const auto sums_of = [&](Index block) { return Matrix{room.get() + (block - 1) * m * n, m, n}; };

  // Where the blocks don't come out even, threads share one, cut across its longer side.
  const Index side = std::max(m, n), cuts = pieces_of(kTileColumns, side);
  parallel_for(threads, 1, [&](Index thread, Index) {
    const Index begin = blocks * cuts * thread / threads;
    const Index end = blocks * cuts * (thread + 1) / threads;
    for (Index cut = begin; cut < end; cut += cuts - cut % cuts) {
      const Index block = cut / cuts, first = cut % cuts * kTileColumns;
      const Index count = std::min((end - cut) * kTileColumns, side - first);
      Product terms = terms_from(product, block * kBlockDepth);
      if (block > 0) terms = {terms.a, terms.b, sums_of(block)};
      multiply_share(m >= n ? part_of(terms, first, 0, count, n)
                            : part_of(terms, 0, first, m, count));
    }
  });
  parallel_for(m, rows_per_piece(n), [&](Index begin, Index end) {
    for (Index block = 1; block < blocks; ++block) {
      for (Index row = begin; row < end; ++row) {
        add_scaled(product.c.row(row), sums_of(block).row(row), 1);
      }
    }
  });
}

}  // namespace

void multiply(const Product& product) {
  if (product.c.rows == 0 || product.c.columns == 0) return;
  if (is_thin(product)) return multiply_thin(product);
  const Team team;
  if (is_tall(product, team.size())) return multiply_tall(product, team.size());
  if (is_deep(product, team.size())) return multiply_deep(product, team.size());
  share_among_threads(product, multiply_share);
}

}  // namespace ordo::detail
