// A sliding window: keep a text's first tokens and its latest, and number them as if nothing had
// ever stood between. The cache never grows, and no position passes the window's size.
#include <ordo/detail/window.hpp>

#include <algorithm>
#include <ordo/detail/append_to_cache.hpp>
#include <ordo/operations.hpp>

namespace ordo::detail {

// [kept_tokens]
std::vector<Index> kept_tokens(Index read, const Window& window) {
  const Index dropped = std::max<Index>(read - window.size, 0);
  std::vector<Index> kept(read - dropped);
  for (Index slot = 0; slot < std::ssize(kept); ++slot) {
    kept[slot] = slot < window.sinks ? slot : slot + dropped;
  }
  return kept;
}
// [kept_tokens]

// [evict]
void SlidingWindow::evict() {
  const auto close_gap = [&](Tensor& slots) {
    const Index per_slot = slots.size() / window_.size;
    const std::span<float> after_sinks = slots.values().subspan(window_.sinks * per_slot);
    std::shift_left(after_sinks.begin(), after_sinks.end(), per_slot);
  };
  std::ranges::for_each(keys_, close_gap);
  std::ranges::for_each(values_, close_gap);
  --held_;
}
// [evict]

// [slots_moved]
Positions slots_moved(Index read, const Window& window) {
  const std::vector<Index> kept = kept_tokens(read, window);
  Positions moved = Positions::full(1, std::ssize(kept), 0);
  for (Index slot = 0; slot < moved.time(); ++slot) {
    const Index entered_at = std::min(kept[slot], window.size - 1);
    moved.at(0, slot) = static_cast<Id>(entered_at - slot);
  }
  return moved;
}
// [slots_moved]

// [extend]
Layout SlidingWindow::extend_layout(const Layout& fresh) {
  held_ += fresh.positions.time();
  read_ += fresh.positions.time();
  moved_ = slots_moved(read_, window_);
  return {.positions = Positions::counting(1, held_)};
}

KeysAndValues SlidingWindow::extend(Index layer, const KeysAndValues& fresh) {
  const Index before = held_ - fresh.keys.shape()[1];
  const Variable keys(append_to_cache(keys_[layer], before, fresh.keys.value()));
  const Variable values(append_to_cache(values_[layer], before, fresh.values.value()));
  if (read_ == held_) return {keys, values};  // Nothing has moved yet.
  // Turn a copy. A key that was turned in place at every step would gather every step's rounding.
  return {backwards_->rotate(keys, moved_), values};
}
// [extend]

// [read]
Variable SlidingWindow::read(std::span<const Id> tokens) {
  constexpr Index kTokensAtOnce = 256;
  if (tokens.empty()) throw InvalidArgument("there is nothing to read; give at least one token");
  const NoGradient no_gradient;
  Variable last;
  while (!tokens.empty()) {
    if (held_ == window_.size) evict();
    const Index count = std::min({window_.size - held_, std::ssize(tokens), kTokensAtOnce});
    const Ids piece = Ids::sequence({tokens.begin(), tokens.begin() + count});
    last = model_.hidden(piece, {.cache = this, .last_only = true});
    tokens = tokens.subspan(count);
  }
  return last;
}
// [read]

// [generate_in_window]
void generate_in_window(const Decoder& model, const Window& window, std::span<const Id> prompt,
                        const SamplingOptions& options, Random& random,
                        const std::function<bool(Id)>& take) {
  const NoGradient no_gradient;
  SlidingWindow text(model, window);
  Variable last = text.read(prompt);
  while (true) {
    const Id next = sample(model.head(last).value().values(), options, random);
    if (!take(next)) return;
    last = text.read({&next, 1});
  }
}
// [generate_in_window]

}  // namespace ordo::detail
