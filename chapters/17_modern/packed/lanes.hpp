/// @file
/// All that differs between processors in the product with packed weights: how wide a vector is,
/// and how to add products to one. Vectors go by reference, as their callers may lack the
/// registers.
#pragma once

#include <cstring>
#include <ordo/detail/simd.hpp>

#include "groups.hpp"

#if ORDO_X86
#include <immintrin.h>
#ifndef ORDO_VNNI  // A test runs this code without the instructions.
#define ORDO_VNNI __attribute__((target("avx2,fma,avx512f,avx512vl,avx512bw,avx512dq,avx512vnni")))
#endif
#endif

namespace ordo::detail::packed {

/// The 16 bytes that SSE2 and NEON both have.
struct PortableLanes {
  using Reals = float __attribute__((vector_size(16)));
  using Words = std::uint32_t __attribute__((vector_size(16)));
  using Integers = std::int32_t __attribute__((vector_size(16)));
  /// How many calls of add_dots() it takes to use a word's four weights.
  static constexpr int kParts = 1;

  static void widen(Words& words, const std::uint16_t* halves) {
    words = Words{halves[0], halves[1], halves[2], halves[3]};
  }
  static void add_product(Reals& sums, float input, const Reals& weights) {
    sums += input * weights;
  }
  static void start_dots(Integers& sums, const Int8Group::Inputs& /*inputs*/) { sums = Integers{}; }
  /// Adds to each lane the dot product of its four weights with the four `inputs`.
  static void add_dots(Integers& sums, std::int32_t inputs, const Words& weights) {
    // Two such products fit in 16 bits.
    using Shorts = std::int16_t __attribute__((vector_size(16)));
    const auto even = [](Words bytes) { return Shorts(bytes << 8) >> 8; };
    const auto odd = [](Words bytes) { return Shorts(bytes) >> 8; };
    const Words a = Words{} + static_cast<std::uint32_t>(inputs), b = weights ^ 0x80808080;
    const auto pairs = Words(even(a) * even(b) + odd(a) * odd(b));
    sums += (Integers(pairs << 16) >> 16) + (Integers(pairs) >> 16);
  }
};

#if ORDO_X86
struct Avx2Lanes {
  using Reals = float __attribute__((vector_size(32)));
  using Words = std::uint32_t __attribute__((vector_size(32)));
  using Integers = std::int32_t __attribute__((vector_size(32)));
  /// AVX2's product of bytes overflows on these, so they are widened, two of a word's at a time.
  static constexpr int kParts = 2;

  ORDO_AVX2 static void widen(Words& words, const std::uint16_t* halves) {
    words = Words(_mm256_cvtepu16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(halves))));
  }
  ORDO_AVX2 static void add_product(Reals& sums, float input, const Reals& weights) {
    sums = _mm256_fmadd_ps(_mm256_set1_ps(input), weights, sums);
  }
  ORDO_AVX2 static void start_dots(Integers& sums, const Int8Group::Inputs& inputs) {
    sums = Integers(_mm256_set1_epi32(inputs.without_excess));
  }
  /// Leaves bytes `part` and `part + 2` of each word, as 16-bit numbers.
  ORDO_AVX2 static void keep_pair(Words& weights, int part) {
    const auto shorts = __m256i(weights);
    weights = Words(_mm256_srli_epi16(part == 0 ? _mm256_slli_epi16(shorts, 8) : shorts, 8));
  }
  ORDO_AVX2 static void add_dots(Integers& sums, std::int32_t inputs, const Words& weights) {
    sums += Integers(_mm256_madd_epi16(_mm256_set1_epi32(inputs), __m256i(weights)));
    asm("" : "+x"(sums));  // Or the compiler regroups the additions, and runs out of registers.
  }
};

struct Avx512Lanes {
  using Reals = float __attribute__((vector_size(64)));
  using Words = std::uint32_t __attribute__((vector_size(64)));
  using Integers = std::int32_t __attribute__((vector_size(64)));
  static constexpr int kParts = 1;

  ORDO_AVX512 static void widen(Words& words, const std::uint16_t* halves) {
    using Halves = std::uint16_t __attribute__((vector_size(32)));
    Halves narrow;
    std::memcpy(&narrow, halves, sizeof narrow);
    words = __builtin_convertvector(narrow, Words);
  }
  ORDO_AVX512 static void add_product(Reals& sums, float input, const Reals& weights) {
    sums = _mm512_fmadd_ps(_mm512_set1_ps(input), weights, sums);
  }
  ORDO_VNNI static void start_dots(Integers& sums, const Int8Group::Inputs& inputs) {
    sums = Integers(_mm512_set1_epi32(inputs.without_excess));
  }
  ORDO_VNNI static void add_dots(Integers& sums, std::int32_t inputs, const Words& weights) {
    sums =
        Integers(_mm512_dpbusd_epi32(__m512i(sums), __m512i(weights), _mm512_set1_epi32(inputs)));
  }
};
#endif

}  // namespace ordo::detail::packed
