/// @file
/// How one program carries AVX-512, AVX2 and portable code.
#pragma once

#include <ordo/cpu.hpp>

#if defined(__x86_64__)
/// Whether AVX2 code can be compiled at all. Intrinsics stand inside `#if ORDO_X86`.
#define ORDO_X86 1
/// Lets one function use AVX2 and FMA. A per-file `-mavx2` would also leak them into the inline
/// functions that the file shares with portable code.
#define ORDO_AVX2 __attribute__((target("avx2,fma")))
/// The same for the parts of AVX-512 that every desktop and server processor with it has.
#define ORDO_AVX512 __attribute__((target("avx2,fma,avx512f,avx512vl,avx512bw,avx512dq")))
#else
#define ORDO_X86 0
#define ORDO_AVX2
#define ORDO_AVX512
#endif

namespace ordo::detail {

/// Whether AVX2 code may run. It may under AVX-512 too, which has its own code only where that
/// pays.
inline bool use_avx2() {
  return ORDO_X86 && active_kernel() >= Kernel::avx2;
}

inline bool use_avx512() {
  return ORDO_X86 && active_kernel() == Kernel::avx512;
}

// [vectorised]
/// `flatten` pastes the body in here, where the compiler may use AVX2.
template <class Body>
ORDO_AVX2 __attribute__((flatten)) void run_as_avx2(Body body) {
  body();
}

/// Compiles the plain loops in `body` twice, and runs the copy that suits this processor.
template <class Body>
void vectorised(const Body& body) {
  if (use_avx2()) {
    run_as_avx2(body);
  } else {
    body();
  }
}
// [vectorised]

}  // namespace ordo::detail
