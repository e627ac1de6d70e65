/// @file
/// Kernels on lists of floats. Spans passed together have the same length, which may be any
/// number, zero included, and need no alignment.
#pragma once

#include <ordo/detail/simd.hpp>
#include <ordo/shape.hpp>
#include <span>

namespace ordo::detail {

/// `x[i] *= factor`.
void scale(std::span<float> x, float factor);

/// `y[i] += factor * x[i]`.
void add_scaled(std::span<float> y, std::span<const float> x, float factor);

/// The sum of `a[i] * b[i]`.
float dot(std::span<const float> a, std::span<const float> b);

/// The sum of `x[i] * x[i]`, shared among OpenMP's threads. Any number of threads gives the same
/// bits, and millions of terms lose no accuracy. Exercise `02_kernels/sum_of_squares`.
double sum_of_squares(std::span<const float> x);

/// The sum of `term(i)` for each `i` below `count`. Float addition rounds, so the compiler won't
/// reorder a sum to vectorise it. This gives it sixteen separate sums, and then adds those.
template <class Term>
__attribute__((always_inline)) inline float sum_over(Index count, const Term& term) {
  float low[8] = {}, high[8] = {};
  const Index whole = count / 16 * 16;
  for (Index i = 0; i < whole; i += 16) {
#pragma omp simd
    for (Index lane = 0; lane < 8; ++lane) {
      low[lane] += term(i + lane);
      high[lane] += term(i + 8 + lane);
    }
  }
  for (Index lane = 0; lane < 8; ++lane) low[lane] += high[lane];
  float total = ((low[0] + low[4]) + (low[2] + low[6])) + ((low[1] + low[5]) + (low[3] + low[7]));
  for (Index i = whole; i < count; ++i) total += term(i);
  return total;
}

#if ORDO_X86
/// scale(), eight floats at a time.
ORDO_AVX2 void scale_avx2(std::span<float> x, float factor);

/// add_scaled(), eight floats at a time. Exercise `02_kernels/add_scaled`.
ORDO_AVX2 void add_scaled_avx2(std::span<float> y, std::span<const float> x, float factor);

/// dot(), eight floats at a time. Exercise `02_kernels/dot`.
ORDO_AVX2 float dot_avx2(std::span<const float> a, std::span<const float> b);
#endif

}  // namespace ordo::detail
