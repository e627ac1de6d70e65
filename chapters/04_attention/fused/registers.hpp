// One piece of code for every width of vector register.
#pragma once

#include <ordo/detail/simd.hpp>
#include <ordo/shape.hpp>

/// Code takes on a processor's instructions only by being pasted into a function that has them.
#define ORDO_PASTED __attribute__((always_inline))

namespace ordo::detail {

/// A family of kernels: its vector, and how many rows of two vectors a tile of sums can keep.
struct Portable {
  using Vector = float __attribute__((vector_size(16)));
  static constexpr int kLanes = 4, kRows = 6;
};
struct Avx2 {
  using Vector = float __attribute__((vector_size(32)));
  static constexpr int kLanes = 8, kRows = 4;  // In sums this short, quicker than six.
};
struct Avx512 {
  using Vector = float __attribute__((vector_size(64)));
  static constexpr int kLanes = 16, kRows = 8;
};

/// A vector among floats, wherever it starts. Through memcpy, GCC would load it again for each use.
template <class Vector>
struct __attribute__((packed, may_alias)) InMemory {
  Vector vector;
};

// Vectors go by reference, since how one is passed by value depends on the instructions.
template <class Vector>
ORDO_PASTED inline void load_vector(Vector& to, const float* from) {
  to = reinterpret_cast<const InMemory<Vector>*>(from)->vector;
}

template <class Vector>
ORDO_PASTED inline void store_vector(const Vector& from, float* to) {
  reinterpret_cast<InMemory<Vector>*>(to)->vector = from;
}

template <class Body>
ORDO_AVX2 __attribute__((flatten)) void run_in_avx2(Body body) {
  body(Avx2{});
}

template <class Body>
ORDO_AVX512 __attribute__((flatten)) void run_in_avx512(Body body) {
  body(Avx512{});
}

/// Calls `body(family)`, compiled for the active family.
template <class Body>
void with_registers(const Body& body) {
  if constexpr (ORDO_X86) {
    if (use_avx512()) return run_in_avx512(body);
    if (use_avx2()) return run_in_avx2(body);
  }
  body(Portable{});
}

}  // namespace ordo::detail
