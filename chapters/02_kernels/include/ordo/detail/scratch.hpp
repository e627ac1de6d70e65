/// @file
/// Working memory for a kernel.
#pragma once

#include <ordo/detail/matrix.hpp>
#include <ordo/detail/storage.hpp>

namespace ordo::detail {

/// A buffer that only grows. Declared `thread_local`, it stays in one core's cache between calls.
class Scratch {
 public:
  /// An uninitialised matrix, valid until the next call.
  Matrix matrix(Index rows, Index columns) {
    if (!floats_ || rows * columns > capacity_) {
      floats_ = allocate_floats(kMargin + rows * columns + kMargin);
      capacity_ = rows * columns;
    }
    return {floats_.get() + kMargin, rows, columns};
  }

 private:
  /// The next buffer may be another thread's, and a core that reads up to the edge of its own also
  /// fetches what lies beyond. The two would keep taking those lines from each other.
#ifdef ORDO_SANITIZE
  static constexpr Index kMargin = 0;  // A margin would hide an overrun.
#else
  static constexpr Index kMargin = 1024;
#endif

  std::shared_ptr<float> floats_;
  Index capacity_ = 0;
};

}  // namespace ordo::detail
