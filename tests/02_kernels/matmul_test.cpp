// The fast product, and the copies under it, against their plain versions.
#include <array>
#include <ordo/course/ladder.hpp>
#include <ordo/detail/as_matrix.hpp>
#include <ordo/detail/claims.hpp>
#include <ordo/detail/tile.hpp>
#include <ordo/detail/tuned.hpp>
#include <ordo/matmul.hpp>

#include "fixtures.hpp"
#include "framed.hpp"

using namespace ordo;
using namespace ordo::course;
using detail::as_matrix;

namespace {

constexpr double kTolerance = 2e-4;  // Sums of up to 600 products, added in another order.

/// Empty, single and thin; on and off the tile; past the blocks; tall; and some at random.
std::vector<Sizes> awkward_sizes() {
  std::vector<Sizes> sizes{
      {0, 3, 4},      {3, 0, 20},   {3, 4, 0},      {1, 1, 1},     {1, 257, 263}, {2, 131, 271},
      {3, 1, 17},     {6, 8, 16},   {8, 5, 32},     {14, 7, 15},   {131, 521, 1}, {7, 256, 256},
      {13, 257, 257}, {5, 29, 787}, {199, 259, 19}, {9, 259, 112}, {293, 7, 35}};
  Random random(1);
  for (int i = 0; i < 8; ++i) {
    sizes.push_back({1 + random.below(60), 1 + random.below(90), 1 + random.below(70)});
  }
  return sizes;
}

/// Random inputs, and their plain product.
struct Problem {
  Sizes size;
  Tensor a, b, bias, addend, product;

  Problem(const Sizes& sizes, Random& random)
      : size(sizes),
        a(random.normal_tensor({size.m, size.k})),
        b(random.normal_tensor({size.k, size.n})),
        bias(random.normal_tensor({size.n})),
        addend(random.normal_tensor({size.m, size.n})),
        product(plain_matmul(a, b)) {}

  void check(Layout of_a, Layout of_b, bool with_bias, Addend adding) const {
    const std::string what =
        message(describe(size), ", layouts ", static_cast<int>(of_a), static_cast<int>(of_b),
                ", bias ", with_bias, ", addend ", static_cast<int>(adding));
    const Framed left(a, of_a), right(b, of_b), extra(addend, Layout::by_rows);
    Tensor expected = with_bias ? product + bias : product;
    if (adding != Addend::none) expected = expected + addend;

    Tensor first;
    for (const int threads : {1, 2, 3}) {
      set_thread_count(threads);
      Framed c(adding == Addend::in_place ? addend : addend * NAN, Layout::by_rows);
      detail::Product task{as_matrix(left.view), as_matrix(right.view), as_matrix(c.view)};
      if (with_bias) task.bias = bias.data();
      if (adding == Addend::separate) task.addend = as_matrix(extra.view);
      if (adding == Addend::in_place) task.addend = task.c;
      detail::multiply(task);
      if (threads == 1) {
        first = c.view.clone();
        expect_close(first, expected, {.what = what, .tolerance = kTolerance});
      } else {
        expect_equal(c.view, first, {.what = message(what, ", ", threads, " threads")});
      }
      c.expect_untouched_outside(what);
    }
  }
};

template <Index Width>
void expect_panels(const Tensor& values, Layout layout) {
  const Index depth = values.extent(0), panels = (values.extent(1) + Width - 1) / Width;
  Tensor padded = Tensor::zeros({depth, panels * Width});
  padded.slice(1, 0, values.extent(1)).copy_from(values);
  const Tensor expected = padded.reshape({depth, panels, Width}).transpose(0, 1);

  const std::string what = message("packing ", values.shape(), " in panels of ", Width);
  const Framed from(values, layout);
  Framed to(Tensor::full({1, expected.size()}, NAN), Layout::by_rows);
  detail::pack_panels<Width>(as_matrix(from.view), to.view.data());
  expect_equal(to.view, expected.to_vector(), {.what = what});
  to.expect_untouched_outside(what);
}

}  // namespace

TEST_CASE("the product agrees with the plain one in every layout, on any number of threads") {
  Random random(2);
  for (const Sizes& size : awkward_sizes()) {
    const Problem problem(size, random);
    for_each_kernel([&] {
      for (const Layout of_a : kLayouts) {
        for (const Layout of_b : kLayouts) {
          problem.check(of_a, of_b, random.below(2) == 1, static_cast<Addend>(random.below(3)));
        }
      }
    });
  }
}

TEST_CASE("a bias and an addend are added once, on every path") {
  Random random(3);
  for (const Sizes& size : {Sizes{2, 9, 21}, Sizes{4, 0, 5}, Sizes{7, 260, 37}}) {
    const Problem problem(size, random);
    for_each_kernel([&] {
      for (const Addend adding : {Addend::none, Addend::separate, Addend::in_place}) {
        for (const bool with_bias : {false, true}) {
          problem.check(Layout::by_rows, Layout::by_columns, with_bias, adding);
          problem.check(Layout::by_columns, Layout::by_rows, with_bias, adding);
        }
      }
    });
  }
}

TEST_CASE("every height and width of tile agrees with the plain product") {
  Random random(7);
  for (Index m = 1; m <= detail::kTileRows; ++m) {
    for (const Index n : {16, 32, 48, 64, 80, 112, 128}) {
      const Problem problem({m, 1 + random.below(9), n}, random);
      for_each_kernel([&] {
        Framed c(problem.addend, Layout::by_rows);
        detail::multiply_block({as_matrix(problem.a), as_matrix(problem.b), as_matrix(c.view),
                                problem.bias.data(), as_matrix(c.view)});
        expect_close(c.view, problem.product + problem.bias + problem.addend,
                     {.what = describe(problem.size), .tolerance = kTolerance});
        c.expect_untouched_outside(describe(problem.size));
      });
    }
  }
}

TEST_CASE("an a whose columns are far apart gives the same bits") {
  Random random(8);
  const Tensor a = random.normal_tensor({259, 520}).slice(1, 3, 302).transpose();
  const Tensor b = random.normal_tensor({259, 19});
  for_each_kernel([&] {
    Tensor c = Tensor::full({299, 19}, NAN);
    detail::multiply({as_matrix(a), as_matrix(b), as_matrix(c)});
    expect_close(c, plain_matmul(a, b), {.tolerance = kTolerance});
    expect_equal(c, matmul(a.contiguous(), b));
  });
}

TEST_CASE("threads that share out a long sum add it up as one thread does") {
  Random random(10);
  // Two blocks of terms or three, the last of them short, and either side the longer.
  for (const Sizes& size : {Sizes{139, 512, 33}, Sizes{41, 519, 107}}) {
    const Problem problem(size, random);
    for_each_kernel([&] {
      for (const Addend adding : {Addend::none, Addend::in_place}) {
        problem.check(Layout::by_columns, Layout::by_rows, adding != Addend::none, adding);
      }
    });
  }
}

TEST_CASE("AVX-512 gives the bits of AVX2" * doctest::skip(!is_supported(Kernel::avx512))) {
  const CpuSettings restore;
  Random random(9);
  for (const Sizes& size : awkward_sizes()) {
    const Problem problem(size, random);
    for (const Layout layout : kLayouts) {
      const Framed a(problem.a, layout), b(problem.b, layout);
      const auto product_with = [&](Kernel kernel) {
        set_kernel(kernel);
        Tensor c = problem.addend.clone();
        detail::multiply({as_matrix(a.view), as_matrix(b.view), as_matrix(c), problem.bias.data(),
                          as_matrix(c)});
        return c;
      };
      expect_equal(product_with(Kernel::avx512), product_with(Kernel::avx2),
                   {.what = describe(size)});
    }
  }
}

TEST_CASE("a thread claims its own pieces first, and then those that the others have left") {
  detail::Claims claims(7, 3);  // The threads' own are 0 and 1, 2 and 3, and 4 to 6.
  CHECK(claims.next(2) == 4);
  CHECK(claims.next(0) == 0);
  for (const Index piece : {2, 3, 5, 6, 1}) CHECK(claims.next(1) == piece);
  for (const Index thread : {0, 1, 2}) CHECK_FALSE(claims.next(thread).has_value());
}

TEST_CASE("every rung of the ladder agrees with the plain product") {
  Random random(4);
  for (const Sizes& size : awkward_sizes()) {
    const Problem problem(size, random);
    for_each_kernel([&] {
      for (const Rung& rung : ladder()) {
        expect_close(rung.multiply(problem.a, problem.b), problem.product,
                     {.what = rung.name + ", " + describe(size), .tolerance = kTolerance});
      }
    });
  }
}

TEST_CASE("matmul multiplies each matrix of a batch, views included") {
  Random random(5);
  const Tensor a = random.normal_tensor({2, 7, 3, 5}).transpose(1, 2);
  const Tensor b = random.normal_tensor({3, 17, 5}).transpose().broadcast_to({2, 3, 5, 17});
  const Tensor c = matmul(a, b);
  REQUIRE(c.shape() == Shape{2, 3, 7, 17});
  for (Index i = 0; i < 6; ++i) {
    const auto matrix = [i](const Tensor& batch) {
      return batch.select(0, i / 3).select(0, i % 3);
    };
    expect_close(matrix(c), plain_matmul(matrix(a), matrix(b)));
  }
}

TEST_CASE("shapes that can't be multiplied get an error that names both") {
  using Pair = std::array<Shape, 2>;
  for (const Pair& shapes : {Pair{{{2, 3}, {4, 5}}}, Pair{{{3}, {3}}}, Pair{{{2, 2, 3}, {3, 4}}},
                             Pair{{{2, 2, 3}, {3, 3, 4}}}}) {
    const Tensor a = Tensor::zeros(shapes[0]), b = Tensor::zeros(shapes[1]);
    for (const Rung& rung : ladder()) {
      expect_error<ShapeError>(rung.name, [&] { rung.multiply(a, b); },
                               {message(a.shape(), " by ", b.shape())});
    }
  }
}

TEST_CASE("copying and packing move every number to its place, and no further") {
  Random random(6);
  for (const Shape& shape : {Shape{0, 5}, Shape{5, 0}, Shape{1, 1}, Shape{4, 8}, Shape{3, 7},
                             Shape{8, 48}, Shape{13, 37}, Shape{67, 17}}) {
    const Tensor values = random.normal_tensor(shape);
    for_each_kernel([&] {
      for (const Layout source : kLayouts) {
        const Framed from(values, source);
        for (const Layout target : kLayouts) {
          Framed to(values * NAN, target);
          detail::copy_matrix(as_matrix(from.view), as_matrix(to.view));
          expect_equal(to.view, values, {.what = message("copying ", shape)});
          to.expect_untouched_outside(message("copying ", shape));
        }
        expect_panels<detail::kTileRows>(values, source);
        expect_panels<detail::kTileColumns>(values, source);
      }
    });
  }
}
