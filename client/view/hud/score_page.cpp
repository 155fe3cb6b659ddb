#include "client/view/hud/parts.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr float summary_width = 420;
constexpr float large_summary_width = 640;
constexpr std::size_t rows_in_large_summary = 5;
constexpr float heading_height = 22;
constexpr std::size_t rows_in_one_column = 16;

struct ScoreColumn {
    const char* heading;
    std::int32_t world::Score::* figure;
    float width;
};

/// They are listed from right to left.
constexpr std::array<ScoreColumn, 5> score_columns{{{"Downs", &world::Score::downs, 52},
                                                    {"Damage", &world::Score::damage, 64},
                                                    {"Revives", &world::Score::revives, 60},
                                                    {"Kills", &world::Score::kills, 46},
                                                    {"Banked", &world::Score::banked, 58}}};

std::span<const ScoreColumn> columns_of(const guide::ScoreTable& table, bool roomy) {
    if (!table.detailed) {
        return std::span(score_columns).last(table.live ? 0 : 1);
    }
    return std::span(score_columns).subspan(roomy ? 0 : 1);
}

struct TableLayout {
    const guide::ScoreTable* table;
    bool roomy; ///< It has larger text, wider columns and one more of them.
    float pitch;

    float stretch() const { return roomy ? 1.35F : 1; }
};

void draw_score_row(const Frame& frame, const TableLayout& layout, Box area, const guide::ScoreRow& row) {
    const guide::ScoreTable& table = *layout.table;
    const Font font = layout.roomy ? Font::body : Font::small;
    const float y = area.centre().y;
    float x = area.max.x - 8;
    for (const ScoreColumn& column : columns_of(table, layout.roomy)) {
        const std::int32_t figure = row.score.*column.figure;
        const bool best = figure > 0 && column.figure != &world::Score::downs &&
                          std::ranges::none_of(table.rows, [&](const guide::ScoreRow& other) {
                              return other.score.*column.figure > figure;
                          });
        const Colour plain = figure > 0 ? paint::paper : paint::dim;
        frame.pen.text({x, y}, std::to_string(figure), {font, best ? paint::gold : plain, Align::right});
        x -= column.width * layout.stretch();
    }
    if (table.live && row.seat) {
        auto [state, colour] = state_of(*frame.view, *row.seat);
        const float used = frame.width(state, Font::small);
        frame.pen.text({x, y}, std::move(state), {Font::small, colour, Align::right});
        x -= used + 6;
    }
    frame.pen.disc({area.min.x + 11, y}, 4.5F, row.seat ? colour_of(*row.seat) : faint);
    frame.pen.text({area.min.x + 22, y}, row.name, {font, paint::paper, Align::left, x - area.min.x - 22});
}

void draw_score_rows(const Frame& frame, const TableLayout& layout, Point corner, float width,
                     std::span<const guide::ScoreRow> rows) {
    float x = corner.x + width - 8;
    for (const ScoreColumn& column : columns_of(*layout.table, layout.roomy)) {
        frame.pen.text({x, corner.y + 9}, column.heading, {Font::small, paint::dim, Align::right});
        x -= column.width * layout.stretch();
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Box area =
            Box::sized(corner + Point{0, heading_height + layout.pitch * real(i)}, {width, layout.pitch});
        if (rows[i].seat && rows[i].seat == frame.view->seat) {
            frame.pen.box(area, highlight);
        } else if (i % 2 == 0) {
            frame.pen.box(area, slate);
        }
        draw_score_row(frame, layout, area, rows[i]);
    }
}

std::int64_t total_of(const guide::ScoreTable& table) {
    std::int64_t total = 0;
    for (const guide::ScoreRow& row : table.rows) {
        total += row.score.banked;
    }
    return total;
}

float draw_summary_at(Frame& frame, const TableLayout& layout, Point corner, float width) {
    const guide::ScoreTable& table = *layout.table;
    const float head = layout.roomy ? 46 : 36;
    const Box area = Box::sized(corner, {width, head + 56 + layout.pitch * real(table.rows.size())});
    frame.panel(area, faded(paint::ink, 0.94F));
    frame.pen.text(area.min + Point{14, head / 2 + 2}, table.title,
                   {layout.roomy ? Font::large : Font::strong, paint::gold, Align::left, width - 28});
    draw_score_rows(frame, layout, area.min + Point{8, head}, width - 16, table.rows);
    const std::int64_t total = total_of(guide::last_scores(*frame.view).value_or(table));
    frame.pen.text(
        {area.min.x + 14, area.max.y - 17},
        total > 0 ? fmt::format("{} banked in all", total) : "Nothing was banked, this time",
        {layout.roomy ? Font::strong : Font::small, total > 0 ? paint::gold : paint::dim, Align::left});
    if (frame.piloted()) {
        frame.phrase(area.max - Point{12, 17}, {frame.keys()(Action::scoreboard), "Scores"},
                     {Font::small, paint::dim, Align::right});
    }
    return area.max.y + 6;
}

} // namespace

void draw_summary(Frame& frame, const guide::ScoreTable& table, float top) {
    // In a narrow window it goes below the clock, and not beside it.
    top += frame.size.x / 2 - 120 < margin + summary_width ? 72 : 0;
    draw_summary_at(frame, {&table, false, 22}, {margin, top}, summary_width);
}

bool fits_in_the_middle(const Frame& frame, const guide::ScoreTable& table) {
    return table.rows.size() <= rows_in_large_summary &&
           frame.size.x >= large_summary_width + 2 * (column_width + 2 * margin);
}

float draw_large_summary(Frame& frame, const guide::ScoreTable& table, float top) {
    return draw_summary_at(frame, {&table, true, 26}, {(frame.size.x - large_summary_width) / 2, top},
                           large_summary_width);
}

void draw_score_page(Frame& frame) {
    std::vector<guide::ScoreTable> tables{guide::current_scores(*frame.view)};
    if (const std::optional<guide::ScoreTable> last = guide::last_scores(*frame.view)) {
        std::ranges::move(guide::pages_of(*last, core::max_seats), std::back_inserter(tables));
    }
    const std::size_t shown = frame.pilot.panels->turns() % tables.size();
    const guide::ScoreTable& table = tables[shown];
    const bool roomy = table.rows.size() <= rows_in_one_column;
    const std::size_t down = roomy ? table.rows.size() : (table.rows.size() + 1) / 2;
    const TableLayout layout{&table, roomy,
                             std::min(std::floor((frame.size.y - 156) / std::max(real(down), 1.0F)), 28.0F)};
    const float width = roomy ? 700 : 930;
    const Box area =
        frame.page({width, 96 + layout.pitch * real(down)}, table.title, frame.keys()(Action::scoreboard));
    const float column = roomy ? width - 32 : (width - 48) / 2;
    draw_score_rows(frame, layout, area.min + Point{16, 56}, column, std::span(table.rows).first(down));
    if (!roomy) {
        draw_score_rows(frame, layout, area.min + Point{32 + column, 56}, column,
                        std::span(table.rows).subspan(down));
    }
    if (tables.size() > 1) {
        const char* next = shown + 1 == tables.size() ? "This land" : "Last land";
        frame.button(Box::sized({area.max.x - 250, area.min.y + 13}, {126, 30}),
                     {frame.keys()(Action::interact), next}, Hotspot::Kind::turn, 0, slate);
    }
}

} // namespace skerry::view::hud
