/// @file
/// Line charts, bar charts and heat maps, described as plain values and drawn as SVG.
#pragma once

#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace ordo::detail::plot {

/// As a value, a gap in the chart. As the end of an axis, "fit the data".
inline constexpr double none = std::numeric_limits<double>::quiet_NaN();

/// Numbers from a braced list, a vector of any number type, or a tensor in reading order.
struct Values : std::vector<double> {
  Values() = default;
  Values(std::initializer_list<double> list) : std::vector<double>(list) {}
  template <class Number>
  Values(const std::vector<Number>& list) : std::vector<double>(list.begin(), list.end()) {}
  template <class Array, class = decltype(&Array::to_vector)>
  Values(const Array& array) : Values(array.to_vector()) {}
};

/// What a direction of a chart measures.
struct Axis {
  std::string label;
  bool log = false;  ///< Values of zero or less become gaps.
  double min = none;
  double max = none;
};

/// A labelled line across a chart, such as the trained length or the loss of guessing.
struct Mark {
  double at = 0;
  std::string label;
};

/// How a series is drawn.
enum class Style { line, dashed, points, line_and_points };

/// One curve of a line chart, or one colour of bar.
struct Series {
  std::string name;  ///< Its entry in the legend. Unnamed series have none.
  Values x;          ///< 0, 1, 2... if empty. Bars don't use it.
  Values y;
  Values low;  ///< With `high`, a band round a line or a whisker on a bar.
  Values high;
  Style style = Style::line;
  int colour = -1;  ///< A place in the palette, for series that share one. Otherwise in order.
};

/// The mean of several runs, with a band from the least to the greatest.
/// @throws InvalidArgument if there are no runs, or their lengths differ.
Series over_seeds(std::string name, const std::vector<Values>& runs, Values x = {});

/// over_seeds(), after each run's values are averaged `per_point` at a time, because one alone is
/// noisy. A point lies at the middle of its values' places, and a last, shorter group is left out.
/// @throws InvalidArgument also if `per_point` isn't positive.
Series binned_over_seeds(std::string name, const std::vector<Values>& runs, long long per_point);

/// Curves or scattered points.
struct Lines {
  std::string title;  ///< Tells the panels of a figure apart.
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Mark> x_marks;  ///< Vertical lines.
  std::vector<Mark> y_marks;  ///< Horizontal lines.
};

/// A group of bars for each category, with one bar from each series.
struct Bars {
  std::string title;
  std::vector<std::string> categories;
  Axis y;  ///< The axis of the values, whichever way the bars lie.
  std::vector<Series> series;
  std::vector<Mark> marks;
  bool horizontal = false;  ///< Bars also lie down when their labels don't fit side by side.
};

/// A matrix as colours, row 0 at the top. A side of over `most_cells` is averaged in blocks.
struct HeatMap {
  std::string title;
  std::string x_label;
  std::string y_label;
  Values values;  ///< Row after row.
  long long columns = 0;
  Axis colour;                            ///< The colour bar, which is never logarithmic.
  bool diverging = false;                 ///< Blue below zero and red above.
  int decimals = -1;                      ///< If 0 or more, writes each value in its cell.
  std::vector<std::string> column_names;  ///< Instead of 0, 1, 2...
  std::vector<std::string> row_names;
  long long spanned_rows =
      0;  ///< For the axes: how many rows the picture stands for, if not its own.
  long long spanned_columns = 0;
  long long most_cells = 128;
};

/// The same picture, from no more values than it shows.
/// @throws InvalidArgument if the values don't fill whole rows.
HeatMap averaged(HeatMap chart);

/// One chart of a figure.
using Panel = std::variant<Lines, Bars, HeatMap>;

/// Charts under one title.
struct Figure {
  std::string title;  ///< States the finding.
  std::vector<Panel> panels;
  int columns = 1;  ///< Two suit heat maps. Curves need the whole width on a phone.
};

/// An `<svg>` element that works as a file or inside a page, light or dark. The same figure
/// always gives the same bytes.
/// @throws InvalidArgument if lengths disagree, or the figure has no title or no panel.
std::string to_svg(const Figure& figure);

/// Whether to_svg wrote this text, rather than a person.
bool is_plot(const std::string& svg);

}  // namespace ordo::detail::plot
