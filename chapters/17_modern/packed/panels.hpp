/// @file
/// A packed matrix as panels of groups, and the order in which a product visits them.
#pragma once

#include <ordo/detail/parallel.hpp>
#include <ordo/detail/product.hpp>
#include <ordo/detail/team.hpp>
#include <vector>

#include "huge_pages.hpp"
#include "tile.hpp"

namespace ordo::detail::packed {

template <class Group>
class Panels final : public PackedMatrix {
 public:
  Panels(Index inputs, Index outputs, HugePages& memory)
      : depth_(pieces_of(kGroup, inputs)),
        panels_(pieces_of(kPanel, outputs)),
        groups_(std::static_pointer_cast<Group>(memory.zeros(depth_ * panels_ * sizeof(Group)))) {}

  void store(Index input, Index output, const ConstMatrix& piece) override {
    parallel_for(piece.columns, 2 * kPanel, [&](Index begin, Index end) {
      vectorised([&] {
        float spare[kGroup];
        for (Index first = 0; first < piece.rows; first += kGroup) {
          for (Index column = begin; column < end; ++column) {
            Group& group = panel((output + column) / kPanel)[(input + first) / kGroup];
            group.store((output + column) % kPanel,
                        group_of(piece.transposed(), column, first, spare));
          }
        }
      });
    });
  }

  void read_output(Index output, std::span<float> weights) const override {
    const Group* const groups = panel(output / kPanel);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      weights[i] = groups[i / kGroup].at(i % kGroup, output % kPanel);
    }
  }

  void multiply(const Product& product) const override {
    if (product.c.rows > 0) share_out(product, tile_kernel<Group>(product.c.rows));
  }

 private:
  using Inputs = typename Group::Inputs;
  using Kernel = TileKernel<Group>;

  /// A *strip* is the panels of one tile. These are the strips `begin` to `end - 1`.
  struct Strips {
    Index begin;
    Index end;
  };

  /// The groups that are summed at once. Floats take as many as chapter 2's product, and so give
  /// its bits. The narrower int8 fits more into the same cache.
  static constexpr Index kBlock = (kIsInt8<Group> ? 4 : 1) * kBlockDepth / kGroup;

  /// A tile that hangs over the edge computes the last panel again, and drops the result.
  Group* panel(Index index) const { return groups_.get() + std::min(index, panels_ - 1) * depth_; }

  /// A group's worth of a row, from `first` on: in place, or else in `spare`, with zeros after it.
  static const float* group_of(const ConstMatrix& matrix, Index row, Index first, float* spare) {
    const Index count = std::min(kGroup, matrix.columns - first);
    if (count == kGroup && matrix.column_stride == 1) return &matrix(row, first);
    for (Index i = 0; i < kGroup; ++i) spare[i] = i < count ? matrix(row, first + i) : 0;
    return spare;
  }

  /// Threads take rows if there are plenty, which keeps each row in one core's cache from layer to
  /// layer. With few rows or very many outputs they take strips, so that no weight is read twice.
  void share_out(const Product& product, const Kernel& kernel) const {
    constexpr Index kPlentyOfRows = 48, kPlentyOfPanels = 64;
    constexpr Index kRowsAtOnce = 288, kGroupsWorthAThread = 64;
    const Index rows = product.c.rows, strips = pieces_of(kernel.panels, panels_);
    const Team team;
    const Index threads = rows * depth_ * panels_ < kGroupsWorthAThread ? 1 : team.size();
    const bool is_wide = panels_ >= kPlentyOfPanels * threads;
    Index down = is_wide ? 1 : std::clamp<Index>(rows / kPlentyOfRows, 1, threads);
    while (threads % down != 0) --down;
    const Index across = std::min(threads / down, strips), tiles = pieces_of(kernel.rows, rows);
    parallel_for(down * across, 1, [&](Index share, Index /*end*/) {
      const Index y = share / across, x = share % across;
      const Index begin = tiles * y / down * kernel.rows;
      const Index end = std::min(tiles * (y + 1) / down * kernel.rows, rows);
      const Index passes = pieces_of(kRowsAtOnce, end - begin);
      const Index height = kernel.rows * pieces_of(kernel.rows * passes, end - begin);
      for (Index row = begin; row < end; row += height) {
        multiply_share(part_of(product, row, 0, std::min(height, end - row), product.c.columns),
                       {strips * x / across, strips * (x + 1) / across}, kernel);
      }
    });
  }

  /// `a` in the form that the format multiplies, until the next call. It lies in the order in which
  /// it is read, [blocks, tiles, groups, height], so asking ahead carries on into the next tile.
  const Inputs* prepare(const ConstMatrix& a, Index height) const {
    thread_local std::vector<Inputs> scratch;
    const Index tiles = pieces_of(height, a.rows);
    scratch.resize(std::max<std::size_t>(scratch.size(), tiles * depth_ * height));
    vectorised([this, a, height, tiles, inputs = scratch.data()] {
      float spare[kGroup];
      for (Index t = 0; t < tiles; ++t) {
        for (Index group = 0; group < depth_; ++group) {
          Inputs* next = inputs + place_of(t, group, tiles) * height;
          for (Index row = t * height; row < (t + 1) * height; ++row, ++next) {
            // As with panels, a tile that hangs over the edge repeats the last row.
            next->store(group_of(a, std::min(row, a.rows - 1), group * kGroup, spare));
          }
        }
      }
    });
    return scratch.data();
  }

  /// Where a group of tile `t` comes in that order.
  Index place_of(Index t, Index group, Index tiles) const {
    const Index block = group / kBlock * kBlock;
    return block * tiles + t * std::min(kBlock, depth_ - block) + group - block;
  }

  /// Each block of weights comes from memory once, and serves all the rows.
  void multiply_share(const Product& product, Strips strips, const Kernel& kernel) const {
    const Inputs* const inputs = prepare(product.a, kernel.rows);
    const Index tiles = pieces_of(kernel.rows, product.c.rows), outputs = kernel.panels * kPanel;
    Tile<Group> tile, next;
    for (Index strip = strips.begin; strip < strips.end; ++strip) {
      const Index output = strip * outputs, width = std::min(outputs, product.c.columns - output);
      Product part = part_of(product, 0, output, product.c.rows, width);
      tile.jump = strip + 1 < strips.end ? (kernel.panels - 1) * depth_ : 0;
      for (Index group = 0; group < depth_; group += kBlock) {
        const bool is_last = group + kBlock >= depth_;
        aim(tile, strip, group, kernel);
        aim(next, is_last ? strip + 1 : strip, is_last ? 0 : group + kBlock, kernel);
        const Index lines = next.groups * Index{sizeof(Group)} / kLineBytes;
        const Index lines_each = pieces_of(tiles, lines);
        for (Index t = 0; t < tiles; ++t) {
          if (kernel.rows > 1) {
            ask_for(next, kernel, t * lines_each, std::min((t + 1) * lines_each, lines));
          }
          const Index row = t * kernel.rows, height = std::min(kernel.rows, part.c.rows - row);
          tile.inputs = inputs + place_of(t, group, tiles) * kernel.rows;
          tile.c = part.c.part(row, 0, height, width);
          tile.bias = part.bias;
          tile.addend = part.addend.part(row, 0, height, width);
          height == kernel.rows&& width == outputs ? kernel.compute(tile)
                                                   : compute_ragged(tile, kernel);
        }
        part.bias = nullptr;  // Later blocks add to what the first one wrote.
        part.addend = part.c;
      }
    }
  }

  /// Points `tile` at the block of a strip's weights that starts at `group`.
  void aim(Tile<Group>& tile, Index strip, Index group, const Kernel& kernel) const {
    tile.groups = std::min(kBlock, depth_ - group);
    tile.groups_to_end = depth_ - group;
    for (Index p = 0; p < kernel.panels; ++p) {
      tile.panels[p] = panel(strip * kernel.panels + p) + group;
    }
  }

  /// Asks memory for some lines of each of a tile's panels.
  [[gnu::always_inline]] static void ask_for(const Tile<Group>& tile, const Kernel& kernel,
                                             Index first_line, Index end_line) {
    for (Index p = 0; p < kernel.panels; ++p) {
      for (Index line = first_line; line < end_line; ++line) {
        prefetch(tile.panels[p], line * kLineBytes);
      }
    }
  }

  /// A tile that hangs over an edge is computed whole, aside, and only its real part is kept.
  static void compute_ragged(const Tile<Group>& tile, const Kernel& kernel) {
    alignas(kLineBytes) float floats[kMostRows * kMostPanels * kPanel];
    Tile<Group> whole = tile;
    whole.c = {floats, kernel.rows, kernel.panels * kPanel};
    whole.bias = nullptr;
    whole.addend = {};
    kernel.compute(whole);
    vectorised([sums = whole.c, bias = tile.bias, addend = tile.addend, c = tile.c] {
      for (Index row = 0; row < c.rows; ++row) {
        float *const sum = sums.row(row).data(), *const to = c.row(row).data();
        if (bias != nullptr) {
#pragma omp simd
          for (Index i = 0; i < c.columns; ++i) sum[i] += bias[i];
        }
        if (addend.data != nullptr) {
#pragma omp simd
          for (Index i = 0; i < c.columns; ++i) to[i] = sum[i] + addend.row(row)[i];
        } else {
#pragma omp simd
          for (Index i = 0; i < c.columns; ++i) to[i] = sum[i];
        }
      }
    });
  }

  Index depth_;  // In groups.
  Index panels_;
  std::shared_ptr<Group> groups_;  // [panels, depth]
};

}  // namespace ordo::detail::packed
