#include "server/lab/balance/study.hpp"

#include "server/lab/balance/svg.hpp"
#include "server/lab/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace skerry::lab {
namespace {

using PlotPoint = Svg::Point;

/// Blue and vermilion, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 2> folder_colours{"#0072b2", "#d55e00"};
constexpr std::string_view grid_colour = "#e2e2e2";
constexpr std::string_view faint_colour = "#666666";
constexpr double plot_width = 1000;
constexpr double plot_margin = 24;
constexpr double labels_width = 220;
constexpr std::size_t longest_row_label = 30;
constexpr double row_height = 22;
constexpr double curves_height = 220;
constexpr int curve_steps = 200;

/// A horizontal scale from zero to a round number.
struct Axis {
    double left = 0;
    double width = 0;
    double step = 1;
    double most = 1;
    bool is_share = false;

    /// What is endless goes to the far end.
    double x(double value) const { return left + width * std::clamp(value / most, 0.0, 1.0); }
};

Axis axis_up_to(double largest, double left, double width, int most_steps) {
    largest = largest > 0 ? largest : 1;
    const double power = std::pow(10, std::floor(std::log10(largest / most_steps)));
    double step = power;
    for (const double factor : {2, 5, 10}) {
        step = step * most_steps < largest ? power * factor : step;
    }
    return {left, width, step, step * std::ceil(largest / step - 1e-9)};
}

void draw_axis(Svg& svg, const Axis& axis, Range<double> rows, std::string_view title) {
    svg.text({axis.left, rows.min - 10}, title, {.size = 13, .bold = true});
    for (int i = 0; i * axis.step < axis.most + axis.step / 2; ++i) {
        const double value = i * axis.step;
        svg.line({axis.x(value), rows.min}, {axis.x(value), rows.max}, grid_colour);
        svg.text({axis.x(value), rows.max + 16},
                 axis.is_share ? fmt::format("{:g}%", 100 * value) : fmt::format("{:g}", value),
                 {.anchor = "middle", .size = 11, .colour = faint_colour});
    }
}

/// Draws the share of fights whose value is at most each x. Fights that were not won keep it short of 100%.
void draw_curves(Svg& svg, const Subject& subject, std::vector<double> Sample::* sorted, PlotPoint corner,
                 std::string_view title) {
    double largest = 0;
    for (const Sample& sample : subject.samples) {
        for (const double value : sample.*sorted) {
            largest = std::isinf(value) ? largest : std::max(largest, value);
        }
    }
    const Axis axis = axis_up_to(largest, corner.x + 40, plot_width / 2 - plot_margin - 64, 8);
    const auto y_of = [&](double share) { return corner.y + curves_height * (1 - share); };
    draw_axis(svg, axis, {corner.y, y_of(0)}, title);
    for (int quarters = 0; quarters <= 4; ++quarters) {
        const double y = y_of(quarters / 4.0);
        svg.line({axis.left, y}, {axis.left + axis.width, y}, grid_colour);
        svg.text({axis.left - 6, y + 4}, fmt::format("{}%", 25 * quarters),
                 {.anchor = "end", .size = 11, .colour = faint_colour});
    }
    for (std::size_t folder = 0; folder < subject.samples.size(); ++folder) {
        const std::vector<double>& values = subject.samples[folder].*sorted;
        std::vector<PlotPoint> curve;
        std::vector<PlotPoint> band;
        for (int i = 0; i <= curve_steps; ++i) {
            const double value = axis.most * i / curve_steps;
            const balance::Estimate share = balance::estimate_share(
                std::ranges::upper_bound(values, value) - values.begin(), values.size());
            curve.push_back({axis.x(value), y_of(share.value)});
            band.insert(band.begin(), {axis.x(value), y_of(share.low)});
            band.push_back({axis.x(value), y_of(share.high)});
        }
        svg.shade(band, folder_colours[folder]);
        svg.line(curve, folder_colours[folder], 2);
    }
}

/// A row's estimate under each data folder.
using Estimates = std::vector<balance::Estimate>;

struct IntervalPanel {
    std::string title;
    bool is_share = false;
    std::string_view if_zero; ///< Is written beside a dot at zero.
    std::vector<Estimates> rows;
};

void draw_panel(Svg& svg, const IntervalPanel& panel, PlotPoint corner, double width) {
    double largest = panel.is_share ? 1 : 0;
    for (const Estimates& row : panel.rows) {
        for (const auto [value, low, high] : row) {
            for (const double each : {value, low, high}) {
                largest = std::isinf(each) ? largest : std::max(largest, each);
            }
        }
    }
    Axis axis = axis_up_to(largest, corner.x, width, width > 200 ? 5 : 3);
    axis.is_share = panel.is_share;
    draw_axis(svg, axis, {corner.y, corner.y + row_height * static_cast<double>(panel.rows.size())},
              panel.title);
    for (double top = corner.y; const Estimates& row : panel.rows) {
        for (std::size_t folder = 0; folder < row.size(); ++folder) {
            const auto [value, low, high] = row[folder];
            const std::string_view colour = folder_colours[folder];
            const double y =
                top + row_height * (static_cast<double>(folder) + 0.5) / static_cast<double>(row.size());
            svg.line({axis.x(low), y}, {axis.x(high), y}, colour, 2);
            if (std::isinf(value)) {
                svg.text({axis.x(value), y + 3}, "never", {.anchor = "end", .size = 10, .colour = colour});
                continue;
            }
            svg.dot({axis.x(value), y}, colour);
            if (value == 0 && !panel.if_zero.empty()) {
                svg.text({axis.x(high) + 8, y + 3}, panel.if_zero, {.size = 10, .colour = colour});
            }
        }
        top += row_height;
    }
}

/// Draws labelled rows across some panels, and gives where they end.
double draw_intervals(Svg& svg, const std::vector<std::string>& labels,
                      const std::vector<IntervalPanel>& panels, double top) {
    double y = top;
    for (const std::string& label : labels) {
        svg.line({labels_width, y + row_height}, {plot_width - plot_margin, y + row_height}, "#f2f2f2");
        svg.text({labels_width - 12, y + row_height / 2 + 4},
                 label.size() > longest_row_label ? label.substr(0, longest_row_label - 3) + "..." : label,
                 {.anchor = "end"});
        y += row_height;
    }
    constexpr double gap = 44;
    const double pitch = (plot_width - plot_margin - labels_width + gap) / static_cast<double>(panels.size());
    for (double left = labels_width; const IntervalPanel& panel : panels) {
        draw_panel(svg, panel, {left, top}, pitch - gap);
        left += pitch;
    }
    return y + 16;
}

double draw_subjects(Svg& svg, const Study& study, double top) {
    using balance::Measure;
    std::vector<std::string> labels;
    std::ranges::transform(study.subjects, std::back_inserter(labels), &Subject::name);
    const bool are_dockings = std::ranges::all_of(study.subjects, &Subject::is_docking);
    std::vector<IntervalPanel> panels;
    for (const Measure measure :
         {Measure::won, Measure::time_to_kill, Measure::damage_taken, Measure::downs}) {
        IntervalPanel& panel = panels.emplace_back();
        panel.title = measure_words(measure, are_dockings) + (measure == Measure::time_to_kill ? ", s" : "");
        panel.is_share = measure == Measure::won;
        for (const Subject& subject : study.subjects) {
            Estimates& row = panel.rows.emplace_back();
            for (const Sample& sample : subject.samples) {
                row.push_back(sample.summary.of(measure));
            }
        }
    }
    return draw_intervals(svg, labels, panels, top);
}

double draw_attacks(Svg& svg, const Subject& subject, double top) {
    std::map<balance::AttackName, std::pair<Estimates, Estimates>> by_attack;
    for (std::size_t folder = 0; folder < subject.samples.size(); ++folder) {
        for (const balance::AttackSummary& attack : subject.samples[folder].summary.attacks) {
            auto& [fired_in, fired] = by_attack[attack.name];
            fired_in.resize(subject.samples.size());
            fired.resize(subject.samples.size());
            fired_in[folder] = attack.fired_in;
            fired[folder] = attack.fired;
        }
    }
    std::vector<std::string> labels;
    std::vector<IntervalPanel> panels{{"fights in which it fired", true, "never fired"},
                                      {"times fired a fight"}};
    for (const auto& [name, rows] : by_attack) {
        labels.push_back(name.enemy + " " + name.attack);
        panels.front().rows.push_back(rows.first);
        panels.back().rows.push_back(rows.second);
    }
    return labels.empty() ? top : draw_intervals(svg, labels, panels, top);
}

} // namespace

std::string plot_of(const Study& study) {
    Svg svg;
    const bool is_of_one = study.subjects.size() == 1;
    const std::string title =
        is_of_one ? fmt::format("{}, on {}: {}", study.subjects.front().name,
                                name_of(study.subjects.front().difficulty),
                                counted(study.subjects.front().samples.front().summary.fights, "fight"))
                  : counted(study.subjects.size(), "subject");
    svg.text({plot_margin, 32}, title, {.size = 18, .bold = true});
    svg.text({plot_margin, 52}, party_words(study.conditions) + ". Bands and bars are 95% intervals.",
             {.colour = faint_colour});
    double y = 72;
    for (std::size_t folder = 0; folder < study.folders.size(); ++folder, y += 18) {
        svg.line({plot_margin, y - 4}, {plot_margin + 24, y - 4}, folder_colours[folder], 3);
        svg.text({plot_margin + 32, y}, folder_words(study.folders[folder]), {});
    }
    y = draw_subjects(svg, study, y + 32);
    if (is_of_one) {
        const Subject& subject = study.subjects.front();
        draw_curves(svg, subject, &Sample::times, {plot_margin, y + 52},
                    "fights won within this many seconds");
        draw_curves(svg, subject, &Sample::damages, {plot_width / 2 + 20, y + 52},
                    "fights with at most this much damage taken");
        y = draw_attacks(svg, subject, y + 52 + curves_height + 68);
    }
    return svg.document({plot_width, y + plot_margin}, title);
}

} // namespace skerry::lab
