#include <ordo/detail/storage.hpp>

#include <algorithm>
#include <mutex>
#include <new>
#include <unordered_map>

namespace ordo::detail {
namespace {

constexpr std::align_val_t kCacheLine{64};

// AddressSanitizer can only report a use after free if the memory is really freed.
#ifdef ORDO_SANITIZE
constexpr Index kLargestKept = -1;
#else
constexpr Index kLargestKept = Index{1} << 24;  // Enough for the logits that evaluation reuses.
#endif

class BufferPool {
 public:
  float* take(Index count) {
    const std::lock_guard lock(mutex_);
    float* buffer = nullptr;
    if (const auto found = idle_.find(count); found != idle_.end() && !found->second.empty()) {
      buffer = found->second.back();  // The latest one is the likeliest to be in the cache.
      found->second.pop_back();
      idle_floats_ -= count;
    } else {
      // Sizes that never come back must not pile up.
      if (idle_floats_ > most_in_use_) free_idle();
      buffer = allocate(count);
    }
    in_use_ += count;
    most_in_use_ = std::max(most_in_use_, in_use_);
    return buffer;
  }

  void give_back(float* buffer, Index count) {
    const std::lock_guard lock(mutex_);
    idle_[count].push_back(buffer);
    idle_floats_ += count;
    in_use_ -= count;
  }

  static float* allocate(Index count) {
    return static_cast<float*>(::operator new(count * sizeof(float), kCacheLine));
  }
  static void release(float* buffer) { ::operator delete(buffer, kCacheLine); }

 private:
  void free_idle() {
    for (const auto& [count, buffers] : idle_) std::ranges::for_each(buffers, release);
    idle_.clear();
    idle_floats_ = 0;
  }

  std::mutex mutex_;
  std::unordered_map<Index, std::vector<float*>> idle_;
  Index idle_floats_ = 0;
  Index in_use_ = 0;
  Index most_in_use_ = 0;
};

BufferPool& pool() {
  static auto* const instance = new BufferPool;  // Never destroyed: static tensors may outlive it.
  return *instance;
}

}  // namespace

// [allocate_floats]
std::shared_ptr<float> allocate_floats(Index count) {
  if (count > kLargestKept) return {BufferPool::allocate(count), BufferPool::release};
  return {pool().take(count), [count](float* buffer) { pool().give_back(buffer, count); }};
}
// [allocate_floats]

}  // namespace ordo::detail
