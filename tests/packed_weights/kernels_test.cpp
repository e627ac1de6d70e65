// The kernels of packed weights, each beside a plain twin.
#include <bit>
#include <cmath>
#include <ordo/course/each_kernel.hpp>
#include <ordo/course/testing.hpp>
#include <ordo/detail/as_matrix.hpp>
#include <ordo/detail/dtypes.hpp>
#include <ordo/detail/packed_formats.hpp>

namespace ordo::course {
namespace {

using detail::as_matrix;

constexpr WeightFormat kFormats[]{WeightFormat::f32, WeightFormat::bf16, WeightFormat::int8};

struct Size {
  Index rows, inputs, outputs;
};
/// Just short of and just past a group, a block, a panel, a tile, and a thread's share of rows.
constexpr Size kSizes[]{{1, 1, 1},    {1, 31, 17}, {1, 289, 197}, {1, 1061, 5},
                        {2, 33, 15},  {8, 32, 48}, {9, 257, 49},  {3, 1030, 19},
                        {131, 7, 50}, {301, 5, 3}, {97, 3, 2049}};

/// `x W + bias + addend`, with numbers from the bell curve.
struct Operands {
  explicit Operands(const Size& size, Random random = Random(1))
      : x(random.normal_tensor({size.rows, size.inputs}, 1)),
        weights(random.normal_tensor({size.inputs, size.outputs}, 0.05F)),
        bias(random.normal_tensor({size.outputs}, 1)),
        addend(random.normal_tensor({size.rows, size.outputs}, 1)) {}

  std::unique_ptr<detail::PackedMatrix> packed(WeightFormat format) const {
    auto matrix = detail::packer(format)(weights.extent(0), weights.extent(1));
    matrix->store(0, 0, as_matrix(weights));
    return matrix;
  }
  Tensor times(const detail::PackedMatrix& matrix) const {
    Tensor result = addend.clone();
    matrix.multiply({as_matrix(x), {}, as_matrix(result), bias.data(), as_matrix(result)});
    return result;
  }

  Tensor x, weights, bias, addend;
};

/// Each run of 32 along a row, in whole steps of which its largest is at most 127.
Tensor in_whole_steps(const Tensor& rows, bool with_bf16_steps) {
  Tensor result = rows.clone();
  for (Index row = 0; row < rows.extent(0); ++row) {
    for (Index first = 0; first < rows.extent(1); first += 32) {
      const auto run =
          as_matrix(result).row(row).subspan(first, std::min<Index>(32, rows.extent(1) - first));
      float step = 0;
      for (const float value : run) step = std::max(step, std::abs(value) / 127);
      if (with_bf16_steps) {
        const int last_bit = std::ilogb(step) - 7;
        step = std::ldexp(std::ceil(std::ldexp(step, -last_bit)), last_bit);
      }
      for (float& value : run) value = std::nearbyint(value / step) * step;
    }
  }
  return result;
}

Tensor as_held(const Tensor& weights, WeightFormat format) {
  if (format == WeightFormat::int8) return in_whole_steps(weights.transpose(), true).transpose();
  Tensor result = weights.clone();
  const char* const dtype = format == WeightFormat::f32 ? "F32" : "BF16";
  std::vector<std::byte> bytes(result.size() * detail::dtype_size(dtype));
  detail::encode_floats(dtype, result.values(), bytes);
  detail::decode_floats(dtype, bytes, result.values());
  return result;
}

Tensor read_back(const detail::PackedMatrix& matrix, const Shape& shape) {
  Tensor by_output = Tensor::zeros({shape[1], shape[0]});
  for (Index i = 0; i < shape[1]; ++i) matrix.read_output(i, as_matrix(by_output).row(i));
  return by_output.transpose();
}

TEST_CASE("every kernel gives the plain product of the rounded numbers") {
  for (const Size& size : kSizes) {
    const Operands given(size);
    for (const WeightFormat format : kFormats) {
      INFO(size.rows, " x ", size.inputs, " x ", size.outputs, ", format ", format);
      const Tensor weights = as_held(given.weights, format);
      const Tensor x = format == WeightFormat::int8 ? in_whole_steps(given.x, false) : given.x;
      const Tensor expected = plain_matmul(x, weights) + given.bias + given.addend;
      for_each_kernel([&] {
        const auto matrix = given.packed(format);
        expect_equal(read_back(*matrix, weights.shape()), weights);
        expect_close(given.times(*matrix), expected);
      });
    }
  }
}

TEST_CASE("no bit depends on the threads, on the other rows, or on AVX-512") {
  for (const Size& size : kSizes) {
    const Operands given(size);
    Operands last = given;
    last.x = given.x.slice(0, size.rows - 1, size.rows);
    last.addend = given.addend.slice(0, size.rows - 1, size.rows);
    for (const WeightFormat format : kFormats) {
      INFO(size.rows, " x ", size.inputs, " x ", size.outputs, ", format ", format);
      const auto matrix = given.packed(format);
      Tensor narrower;
      for_each_kernel([&] {
        set_thread_count(1);
        const Tensor alone = given.times(*matrix);
        expect_equal(last.times(*matrix), alone.slice(0, size.rows - 1, size.rows));
        if (active_kernel() == Kernel::avx512) expect_equal(alone, narrower);
        narrower = alone;
        for (const int threads : {2, 3, 4}) {
          set_thread_count(threads);
          expect_equal(given.times(*matrix), alone);
        }
      });
    }
  }
}

TEST_CASE("packed floats give the bits of chapter 2's product of many rows") {
  const Operands given({9, 600, 49});
  for_each_kernel([&] {
    Tensor expected = given.addend.clone();
    detail::multiply({as_matrix(given.x), as_matrix(given.weights), as_matrix(expected),
                      given.bias.data(), as_matrix(given.addend)});
    expect_equal(given.times(*given.packed(WeightFormat::f32)), expected);
  });
}

TEST_CASE("int8 sums whole numbers exactly, even the largest") {
  for (const Index rows : {1, 5}) {
    Operands given({rows, 96, 21});
    const auto extreme = [](float value) { return value < 0 ? -127.F : 127.F; };
    given.x = map(given.x, extreme);
    given.weights = map(given.weights, extreme);
    given.weights.select(1, 0).copy_from(given.x.select(0, 0));
    given.bias = given.bias * 0;
    given.addend = given.addend * 0;
    for_each_kernel([&] {
      const Tensor sums = given.times(*given.packed(WeightFormat::int8));
      CHECK(sums.at({0, 0}) == 96 * 127 * 127);
      expect_equal(sums, plain_matmul(given.x, given.weights));
    });
  }
}

TEST_CASE("a matrix may be stored in pieces, from any strides") {
  const Operands given({1, 70, 37});
  const Tensor by_columns = given.weights.transpose().clone().transpose();
  for (const WeightFormat format : kFormats) {
    const auto matrix = detail::packer(format)(70, 37);
    matrix->store(0, 5, as_matrix(by_columns).part(0, 5, 70, 32));
    matrix->store(32, 0, as_matrix(given.weights).part(32, 0, 38, 5));
    matrix->store(0, 0, as_matrix(given.weights).part(0, 0, 32, 5));
    expect_equal(read_back(*matrix, {70, 37}), as_held(given.weights, format));
  }
}

TEST_CASE("rounding neither hides a number that isn't finite nor makes one of zeros") {
  for (const float bad : {NAN, -INFINITY, std::bit_cast<float>(0x7FFFFFFF)}) {
    Operands given({3, 40, 3});
    given.x.select(0, 0).copy_from(Tensor::scalar(0));
    given.weights.select(1, 0).copy_from(Tensor::scalar(0));
    given.x.at({2, 35}) = given.weights.at({3, 2}) = bad;
    for (const WeightFormat format : kFormats) {
      for_each_kernel([&] {
        const Tensor result = given.times(*given.packed(format));
        CHECK(result.at({0, 1}) == given.bias.at({1}) + given.addend.at({0, 1}));
        CHECK(result.at({1, 0}) == given.bias.at({0}) + given.addend.at({1, 0}));
        CHECK_FALSE(std::isfinite(result.at({1, 2})));
        CHECK_FALSE(std::isfinite(result.at({2, 1})));
      });
    }
  }
}

}  // namespace
}  // namespace ordo::course
