#include <algorithm>
#include <cmath>
#include <limits>
#include <ordo/course/testing.hpp>
#include <ordo/detail/plot.hpp>
#include <ordo/detail/xml.hpp>
#include <ordo/error.hpp>
#include <sstream>

namespace ordo::detail::plot {
namespace {

using course::expect_close;
using course::expect_error;
using Texts = std::vector<std::string>;

std::string drawn(const Panel& chart) {
  return to_svg({"A finding", {chart}});
}

// The lines of the drawing, without its style sheet, that hold `part`. A shape is one line.
Texts lines_with(const std::string& svg, const std::string& part) {
  Texts lines;
  for (std::size_t at = svg.find("</style>"); at + 1 < svg.size();) {
    const std::size_t end = svg.find('\n', at + 1);
    const std::string line = svg.substr(at, end - at);
    if (line.find(part) != std::string::npos) lines.push_back(line);
    at = end;
  }
  return lines;
}

std::string value_of(const std::string& line, const std::string& name) {
  const std::size_t start = line.find(" " + name + "=\"") + name.size() + 3;
  return line.substr(start, line.find('"', start) - start);
}

double number(const std::string& line, const std::string& name) {
  return std::stod(value_of(line, name));
}

Texts y_ticks(const std::string& svg) {
  Texts ticks;
  for (const std::string& line : lines_with(svg, R"("end" class="quiet")")) {
    const std::size_t start = line.find('>') + 1;
    ticks.push_back(line.substr(start, line.rfind('<') - start));
  }
  return ticks;
}

TEST_CASE("ticks are round numbers that cover the data") {
  const auto ticks = [](const Values& y, const Axis& axis = {}) {
    return y_ticks(drawn(Lines{.y = axis, .series = {{.y = y}}}));
  };
  CHECK(ticks({2.03, 3.9}) == Texts{"2.0", "2.5", "3.0", "3.5", "4.0"});
  CHECK(ticks({-1, 1}) == Texts{"-1", "0", "1"});
  CHECK(ticks({0, 25e6}) == Texts{"0", "5M", "10M", "15M", "20M", "25M"});
  CHECK(ticks({0.1, 9}, {.min = 0, .max = 0.3}).back() == "0.30");
  CHECK(ticks({1e-5, 0.1}, {.log = true}) == Texts{"1e-5", "0.0001", "0.001", "0.01", "0.1"});
  CHECK(ticks({16, 32, 64}, {.log = true}) == Texts{"16", "32", "64"});
}

TEST_CASE("a point lies level with its tick") {
  const std::string svg = drawn(Lines{.y = {.log = true}, .series = {{.y = {0.001, 10, 1000}}}});
  const std::string steps = value_of(lines_with(svg, "\"curve\"").at(0), "d");
  double y = 0;
  std::istringstream words(steps);
  std::string skipped;
  REQUIRE_FALSE((words >> skipped >> skipped >> skipped >> y).fail());
  const double baseline = number(lines_with(svg, ">10<").at(0), "y");
  CHECK(std::abs(baseline - 5 - y) < 0.3);
}

TEST_CASE("a gap breaks the line, and a value between two gaps is a dot") {
  const std::string svg = drawn(Lines{.series = {{.y = {1, 2, none, 3, none, 4, 5}}}});
  const std::string steps = value_of(lines_with(svg, "\"curve\"").at(0), "d");
  CHECK(std::count(steps.begin(), steps.end(), 'M') == 3);
  const std::string dots = value_of(lines_with(svg, "curve dots").at(0), "d");
  CHECK(std::count(dots.begin(), dots.end(), 'M') == 1);
}

TEST_CASE("data with no spread or no finite value still draws") {
  const double infinity = std::numeric_limits<double>::infinity();
  for (const Values& y : std::vector<Values>{{0, 0}, {7, 7}, {none, none}, {infinity, -1e30}}) {
    for (const bool log : {false, true}) {
      const std::string svg =
          to_svg({"Odd data",
                  {Lines{.y = {.log = log}, .series = {{.y = y, .low = y, .high = y}}},
                   Bars{.categories = {"a", "b"}, .y = {.log = log}, .series = {{.y = y}}},
                   HeatMap{.values = y, .columns = 2, .diverging = log, .decimals = 1}}});
      CHECK(lines_with(svg, "nan").empty());
      CHECK(lines_with(svg, "inf").empty());
    }
  }
}

TEST_CASE("a band runs from the least seed to the greatest") {
  const Series series = over_seeds("loss", {{1, 8}, {2, 4}, {6, 0}});
  expect_close(std::vector<double>(series.y), {3, 4});
  expect_close(std::vector<double>(series.low), {1, 0});
  expect_close(std::vector<double>(series.high), {6, 8});
  CHECK(lines_with(drawn(Lines{.series = {series}}), "fill-opacity").size() == 1);
}

TEST_CASE("a binned point is the mean of its group, at the group's middle") {
  const Series series = binned_over_seeds("loss", {{1, 3, 8, 2, 99}, {5, 7, 0, 2, 99}}, 2);
  expect_close(std::vector<double>(series.x), {0.5, 2.5});
  expect_close(std::vector<double>(series.y), {4, 3});
  expect_close(std::vector<double>(series.low), {2, 1});
  expect_close(std::vector<double>(series.high), {6, 5});
  expect_error<InvalidArgument>("empty groups", [] { binned_over_seeds("loss", {{1}}, 0); });
}

TEST_CASE("a bar's length is its value, and long labels lay it down") {
  const auto ratio = [](const std::string& label, const std::string& side) {
    const std::string svg = drawn(Bars{.categories = {label, "b"}, .series = {{.y = {10, 30}}}});
    const Texts bars = lines_with(svg, "#0072b2");
    return number(bars.at(1), side) / number(bars.at(0), side);
  };
  expect_close(ratio("a", "height"), 3, {.tolerance = 0.01});
  expect_close(ratio(std::string(40, 'a'), "width"), 3, {.tolerance = 0.01});
}

TEST_CASE("a diverging map is white at zero, however lopsided the data") {
  const std::string svg = drawn(HeatMap{.values = {-1, 0, 4}, .columns = 3, .diverging = true});
  CHECK(value_of(lines_with(svg, "rgb(247,247,247)").at(0), "d") == "m1 0h1");
  CHECK(value_of(lines_with(svg, "rgb(178,24,43)").at(0), "d") == "m2 0h1");
}

TEST_CASE("a large map is averaged, stays small, and keeps its own indices") {
  HeatMap map{.columns = 256};
  for (int at = 0; at < 256 * 256; ++at) map.values.push_back(at * 7919 % 1009);
  const HeatMap small = averaged(map);
  CHECK(small.values.size() == 128 * 128);
  expect_close(small.values[0], (map.values[1] + map.values[256] + map.values[257]) / 4);
  const std::string svg = drawn(map);
  CHECK(svg == drawn(small));
  CHECK(svg.size() < 150'000);
  CHECK(y_ticks(svg).back() == "250");
}

TEST_CASE("text stays text") {
  const std::string odd = "<b>&\"";
  const std::string svg =
      to_svg({odd,
              {Lines{odd, {odd}, {odd}, {{.name = odd, .y = {1, 2}}}, {{0, odd}}, {{1, odd}}},
               Bars{.categories = {odd}, .series = {{.y = {1}}}},
               HeatMap{.values = {1}, .columns = 1, .column_names = {odd}, .row_names = {odd}}}});
  CHECK(svg.find("<b>") == std::string::npos);
  CHECK(lines_with(svg, "&lt;b&gt;&amp;&quot;").size() == 10);
  CHECK(escape_xml("é漢🙂'") == "é漢🙂&#39;");
  CHECK(escape_xml("\x01\xC3(\xED\xA0\x80") == "\uFFFD\uFFFD(\uFFFD\uFFFD\uFFFD");
}

TEST_CASE("a level's label takes the side that the curve leaves free") {
  const auto drop_below_line = [](double end) {
    const std::string svg = drawn(Lines{.series = {{.y = {0, 10, end, end, end, end, end, end}}},
                                        .y_marks = {{5, "a level to beat"}}});
    const std::string steps = value_of(lines_with(svg, "\"mark\"").at(0), "d");
    return number(lines_with(svg, "a level to beat").at(0), "y") -
           std::stod(steps.substr(steps.find(' ')));
  };
  CHECK(drop_below_line(5.3) > 0);
  CHECK(drop_below_line(4.7) < 0);
  CHECK(drop_below_line(9) < 0);
}

TEST_CASE("a long title wraps") {
  std::string title;
  for (int word = 0; word < 30; ++word) title += "word ";
  CHECK(lines_with(to_svg({title, {Lines{}}}), "\"title\"").size() == 4);
}

TEST_CASE("a title leaves room for a wide fallback font") {
  // In a figure of 520 pixels, this line would run from 14 to 524 in DejaVu Sans Bold.
  const std::string title = "Only the model with a table learns to name the previous";
  CHECK(lines_with(to_svg({title, {Lines{}}}), "\"title\"").size() == 2);
}

TEST_CASE("charts that make no sense are refused") {
  const auto refused = [](const Panel& chart, const std::string& words) {
    expect_error<InvalidArgument>(words, [&] { drawn(chart); }, {words});
  };
  refused(Lines{.series = {{.x = {1, 2, 3}, .y = {1, 2}}}}, "2 values for 3 places");
  refused(Lines{.series = {{.y = {1, 2}, .low = {1, 2}}}}, "0 highs");
  refused(Lines{.y = {.label = "loss", .log = true, .min = 0}}, "'loss'");
  refused(Bars{.categories = {"a"}}, "one series");
  refused(HeatMap{.values = {1, 2, 3}, .columns = 2}, "rows of 2");
  refused(HeatMap{.values = {1, 2}, .columns = 2, .row_names = {"a", "b"}}, "2 names");
  expect_error<InvalidArgument>("uneven runs", [] { over_seeds("loss", {{1, 2}, {1}}); });
  expect_error<InvalidArgument>("no title", [] { to_svg({"", {Lines{}}}); });
}

}  // namespace
}  // namespace ordo::detail::plot
