// Generation: remember every token's keys and values, so that each step reads only the newest.
#include <ordo/detail/generation.hpp>

#include <algorithm>
#include <ordo/detail/append_to_cache.hpp>
#include <ordo/operations.hpp>

namespace ordo {

// Stage 1: cache

// [remember]
KeysAndValues detail::remember(CacheRoom& room, Index capacity, const KeysAndValues& fresh) {
  if (room.held == 0) {
    Shape shape = fresh.keys.shape();
    shape[1] = capacity;
    room.keys = Tensor::uninitialized(shape);
    room.values = Tensor::uninitialized(shape);
  }
  const Tensor keys = append_to_cache(room.keys, room.held, fresh.keys.value());
  const Tensor values = append_to_cache(room.values, room.held, fresh.values.value());
  room.held += fresh.keys.shape()[1];
  return {Variable(keys), Variable(values)};
}
// [remember]

// Stage 2: layout

namespace {

Ids join(const Ids& old, const Ids& fresh) {
  std::vector<Id> both;
  for (Index b = 0; b < fresh.batch(); ++b) {
    both.insert(both.end(), old.row(b).begin(), old.row(b).end());
    both.insert(both.end(), fresh.row(b).begin(), fresh.row(b).end());
  }
  return {fresh.batch(), old.time() + fresh.time(), std::move(both)};
}

Ids documents_of(const Layout& layout) {
  if (!layout.documents.empty()) return layout.documents;
  return Ids::full(layout.positions.batch(), layout.positions.time(), 0);
}

}  // namespace

// [join_layouts]
Layout detail::join_layouts(const Layout& old, const Layout& fresh) {
  Layout both{.positions = join(old.positions, fresh.positions)};
  if (!old.documents.empty() || !fresh.documents.empty()) {
    both.documents = join(documents_of(old), documents_of(fresh));
  }
  return both;
}
// [join_layouts]

// Stage 3: padding

// [line_up_ends]
Batch detail::line_up_ends(const std::vector<std::vector<Id>>& sequences) {
  Index longest = 0;
  for (const auto& sequence : sequences) longest = std::max(longest, std::ssize(sequence));
  const auto all = [&](Id id) { return Ids::full(std::ssize(sequences), longest, id); };
  Batch padded{.inputs = all(0),
               .targets = all(kNoTarget),
               .layout = {.positions = all(0), .documents = all(kPadding)}};
  for (Index b = 0; b < std::ssize(sequences); ++b) {
    const Index length = std::ssize(sequences[b]);
    for (Id position = 0; position < length; ++position) {
      const Index column = longest - length + position;
      padded.inputs.at(b, column) = sequences[b][position];
      padded.layout.positions.at(b, column) = position;
      padded.layout.documents.at(b, column) = 0;
      if (position + 1 < length) padded.targets.at(b, column) = sequences[b][position + 1];
    }
  }
  return padded;
}
// [line_up_ends]

// Stage 4: prefill

namespace {

/// Times `begin` to `end - 1` of every sequence.
Ids columns(const Ids& ids, Index begin, Index end) {
  std::vector<Id> values;
  for (Index b = 0; b < ids.batch(); ++b) {
    values.insert(values.end(), ids.row(b).begin() + begin, ids.row(b).begin() + end);
  }
  return {ids.batch(), end - begin, std::move(values)};
}

}  // namespace

// [read_into_cache]
Tensor detail::read_into_cache(const Decoder& model, const Batch& unread, AttentionCache& cache) {
  constexpr Index kTokensAtOnce = 256;
  const NoGradient no_gradient;
  Variable last;
  for (Index begin = 0; begin < unread.inputs.time(); begin += kTokensAtOnce) {
    const Index end = std::min(begin + kTokensAtOnce, unread.inputs.time());
    const auto piece = [&](const Ids& ids) { return columns(ids, begin, end); };
    const Layout layout{piece(unread.layout.positions), piece(unread.layout.documents)};
    const ForwardOptions options{.layout = layout, .cache = &cache, .last_only = true};
    last = model.hidden(piece(unread.inputs), options);
  }
  return model.head(last).value();
}
// [read_into_cache]

// Stage 5: loop

// [step]
std::vector<Id> Generator::step(Random& random) {
  if (finished()) throw InvalidArgument("this generator has made all its tokens");
  const Tensor logits = detail::read_into_cache(model_, unread_, *cache_);
  const Ids column = Ids::full(logits.extent(0), 1, 0);
  Batch next{.inputs = column, .layout = {.positions = column, .documents = column}};
  for (Index b = 0; b < column.batch(); ++b) {
    next.inputs.at(b, 0) = sample(logits.select(0, b).values(), options_, random);
    next.layout.positions.at(b, 0) = unread_.layout.positions.row(b).back() + 1;
  }
  unread_ = next;
  --steps_left_;
  return next.inputs.to_vector();
}

Ids Generator::run(Random& random) {
  Ids made = Ids::full(unread_.inputs.batch(), steps_left_, 0);
  for (Index t = 0; t < made.time(); ++t) {
    const std::vector<Id> tokens = step(random);
    for (Index b = 0; b < made.batch(); ++b) made.at(b, t) = tokens[b];
  }
  return made;
}
// [step]

}  // namespace ordo
