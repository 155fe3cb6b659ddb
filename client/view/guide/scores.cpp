#include "client/view/guide/scores.hpp"

#include "client/view/guide/situation.hpp"

#include <fmt/core.h>

namespace skerry::view::guide {
namespace {

ScoreTable ranked(ScoreTable table) {
    std::ranges::sort(table.rows, [](const ScoreRow& a, const ScoreRow& b) {
        return std::tie(b.score.banked, b.score.damage, a.seat, a.name) <
               std::tie(a.score.banked, a.score.damage, b.seat, b.name);
    });
    return table;
}

} // namespace

ScoreTable current_scores(const link::View& view) {
    ScoreTable table{.title = view.catalogue->land_name, .detailed = has_board(view), .live = true};
    for (const replica::Member& member : view.roster) {
        const world::SeatEntry* entry = view.board.entry(member.seat);
        table.rows.push_back({member.name, member.seat, entry != nullptr ? entry->score : world::Score{}});
    }
    return ranked(std::move(table));
}

std::optional<ScoreTable> last_scores(const link::View& view) {
    if (const std::optional<world::Summary>& summary = view.board.summary) {
        ScoreTable table{"Brought home from " + summary->land_name};
        for (const world::SummaryRow& row : summary->rows) {
            const auto member = std::ranges::find(view.roster, row.name, &replica::Member::name);
            table.rows.push_back({row.name,
                                  member != view.roster.end() ? std::optional(member->seat) : std::nullopt,
                                  row.score});
        }
        return ranked(std::move(table));
    }
    if (!view.docking.last_shares) {
        return std::nullopt;
    }
    ScoreTable table{.title = "Brought home from the last land", .detailed = false};
    for (const replica::Share& share : *view.docking.last_shares) {
        table.rows.push_back({view.player_name(share.seat), share.seat, {.banked = share.amount}});
    }
    return ranked(std::move(table));
}

std::vector<ScoreTable> pages_of(const ScoreTable& table, std::size_t rows) {
    const std::size_t count = (table.rows.size() + rows - 1) / rows;
    if (count <= 1) {
        return {table};
    }
    std::vector<ScoreTable> pages;
    for (std::size_t page = 0; page < count; ++page) {
        const auto rest = std::span(table.rows).subspan(page * rows);
        const auto part = rest.first(std::min(rows, rest.size()));
        pages.push_back({fmt::format("{} ({}/{})", table.title, page + 1, count),
                         {part.begin(), part.end()},
                         table.detailed,
                         table.live});
    }
    return pages;
}

} // namespace skerry::view::guide
