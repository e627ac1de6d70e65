// What a learner is told when their file misbehaves.
#include "judge.hpp"
#include "workspace.hpp"

namespace ordo::runner {
namespace {

const Limits kGenerous{.seconds = 120};

Outcome judge(const std::string& code, JudgeOptions options = {.check = kGenerous}) {
  const TemporaryFolder folder;
  write_file(folder / "answer.cpp", code);
  options.flags = {"-O0"};
  const Judge judge(the_course(), options);
  const Exercise& exercise = the_course().find_exercise(kStrides);
  judge.prepare({&exercise});
  return judge.check(exercise, folder / "answer.cpp");
}

void expect_failing(const Outcome& outcome, const std::string& reason) {
  CHECK(outcome.state == State::kFailing);
  expect_words(outcome.message, reason);
  CHECK(outcome.message.size() < 10'000);
}

TEST_CASE("a file without the function is not given the solution's") {
  expect_failing(judge(""), "undefined reference to `ordo::detail::row_major_strides");
}

TEST_CASE("warnings don't hide the error that follows them") {
  std::string code;
  for (int line = 0; line < 30; ++line) code += "#warning noise\n";
  expect_failing(judge(code + "#error the real trouble\n"), "the real trouble");
}

TEST_CASE("an endless loop is stopped") {
  expect_failing(
      judge(strides_answer("for (volatile bool on = true; on;) {}"), {.check = {.seconds = 0.3}}),
      "still running after 0.3 s");
}

TEST_CASE("an endless compile is stopped") {
  const TemporaryFolder folder;
  write_file(folder / "answer.cpp", "");
  Course course = the_course();
  course.launcher = {"sh", "-c", "sleep 600", "--"};  // Stands for a compiler that never returns.
  const Judge judge(course, {.check = {.seconds = 0.1}, .compiler = {.seconds = 0.1}});
  expect_failing(judge.check(course.find_exercise(kStrides), folder / "answer.cpp"),
                 "The compiler was still running");
}

TEST_CASE("a crash is reported with what was printed before it") {
  const Outcome outcome = judge(strides_answer(R"(printf("so far"); raise(SIGILL);)",
                                               "#include <csignal>\n#include <cstdio>"));
  expect_failing(outcome, "It crashed: Illegal instruction");
  expect_words(outcome.message, "so far");
  CHECK_FALSE(contains(outcome.message, "after the last test"));
  CHECK(outcome.cause == Cause::kCrash);
}

TEST_CASE("a flood of output is cut off") {
  expect_failing(judge(strides_answer(R"(for (;;) puts("again and again");)", "#include <cstdio>")),
                 "printed more than");
}

TEST_CASE("exit(0) is no pass") {
  expect_failing(judge(strides_answer("exit(0);", "#include <cstdlib>")), "called exit(0)");
}

#if defined(__linux__) && !defined(ORDO_SANITIZE)  // Elsewhere nothing enforces this small limit.
// qemu-user says yes to a memory limit, and doesn't set it.
TEST_CASE("memory runs out at the limit" * doctest::skip(!the_course().emulator.empty())) {
  const std::string hoard =
      "std::vector<Shape> all; while (all.size() < 100) all.emplace_back(1 << 20);";
  expect_failing(
      judge(strides_answer(hoard), {.check = {.seconds = 120, .memory_bytes = 64 << 20}}),
      "ran out of memory");
}
#endif

TEST_CASE("an unfinished part is todo, even where an exception can't get out") {
  const std::string unfinished = "[]() noexcept { course::not_started(); }();";
  CHECK(judge(strides_answer(unfinished, "#include <ordo/course/not_started.hpp>")).state ==
        State::kTodo);
}

TEST_CASE("a plain doctest assertion is shown with its values and its INFO") {
  const Outcome outcome = judge(
      strides_answer(R"(INFO("seed ", 7); CHECK(1 + 1 == 3);)", "#include <doctest/doctest.h>"));
  expect_failing(outcome, "CHECK(1 + 1 == 3) doesn't hold: 2 == 3\nseed 7");
}

TEST_CASE("the sanitizer points at a write past the end of a tensor") {
  const std::string write = "Tensor::zeros({3}).values().data()[3] = 1;";
  const std::string code =
      strides_answer("if (shape.size() == 3) " + write, "#include <ordo/tensor.hpp>");
  const Outcome outcome = judge(code, {.check = kGenerous, .sanitize = true});
  expect_failing(outcome, "heap-buffer-overflow");
  expect_words(outcome.message, "answer.cpp:4\n");
  expect_words(outcome.message, write);
}

}  // namespace
}  // namespace ordo::runner
