#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/scene/draw_context.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr std::size_t max_listed = 6;
constexpr Point member_size{200, 32};

std::string clock_text(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::ceil(std::max(seconds, 0.0)));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void draw_member(Frame& frame, Point corner, const replica::Member& member) {
    const link::Player* player = guide::player_in(*frame.view, member.seat);
    const bool down = player != nullptr && player->stance == world::Stance::down;
    frame.panel(Box::sized(corner, member_size),
                down ? mix(paint::panel, paint::harm, 0.2F + 0.25F * frame.pulse(1.5)) : paint::panel);
    const Pen pen = frame.pen.moved(corner);
    pen.disc({14, 16}, 6.5F, player != nullptr ? colour_of(member.seat) : faint);
    auto [state, colour] = state_of(*frame.view, member.seat);
    pen.text({27, 11}, member.name,
             {Font::small, player != nullptr ? paint::paper : paint::dim, Align::left,
              158 - frame.width(state, Font::small)});
    pen.text({191, 11}, std::move(state), {Font::small, colour, Align::right});
    pen.bar({{27, 22}, {191, 26}},
            player != nullptr ? fraction(real(player->hp), real(frame.view->rules_of(member.seat).hp)) : 0,
            paint::health);
}

} // namespace

std::pair<std::string, Colour> state_of(const link::View& view, Seat seat) {
    const link::Player* player = guide::player_in(view, seat);
    if (player == nullptr) {
        return {"away", paint::dim};
    }
    if (player->stance == world::Stance::down) {
        return {"down", lighter(paint::harm, 0.4F)};
    }
    if (player->ready) {
        return {"ready", paint::health};
    }
    return {player->haul > 0 ? fmt::format("+{}", player->haul) : "", paint::gold};
}

void draw_party(Frame& frame, float top) {
    const link::View& view = *frame.view;
    std::vector<const replica::Member*> listed;
    listed.reserve(view.roster.size());
    for (const replica::Member& member : view.roster) {
        listed.push_back(&member);
    }
    if (listed.size() > max_listed + 1) {
        // Of a crowd, the list shows the player and those who need help.
        std::ranges::sort(listed, {}, [&](const replica::Member* member) {
            const link::Player* player = guide::player_in(view, member->seat);
            return std::tuple(member->seat != view.seat, player == nullptr,
                              player == nullptr || player->stance != world::Stance::down, member->seat);
        });
        listed.resize(max_listed);
    }
    for (const replica::Member* member : listed) {
        draw_member(frame, {margin, top}, *member);
        top += member_size.y + 4;
    }
    if (listed.size() < view.roster.size()) {
        Phrase more{fmt::format("and {} more", view.roster.size() - listed.size())};
        if (frame.piloted()) {
            more.push_back(frame.keys()(Action::scoreboard));
        }
        frame.panel(Box::sized({margin, top}, {frame.width(more, Font::small) + 20, 28}));
        frame.phrase({margin + 10, top + 14}, more, {.align = Align::left});
    }
}

float draw_clock(Frame& frame, float top) {
    const link::View& view = *frame.view;
    const world::Catalogue& catalogue = frame.catalogue();
    const float middle = frame.size.x / 2;
    const std::string name = catalogue.difficulty == world::Difficulty::normal
                                 ? catalogue.land_name
                                 : fmt::format("{} ({})", catalogue.land_name, name_of(catalogue.difficulty));
    const bool waits = view.docking.departs_at && view.board.clock_waits;
    const std::string note = waits ? "starts when someone sets out" : "";
    const float half = std::clamp(
        std::max(frame.width(name, Font::small), frame.width(note, Font::small)) / 2 + 12, 60.0F, 200.0F);
    float bottom = top + 26 + (view.docking.departs_at ? 24.0F : 0.0F) + (waits ? 16.0F : 0.0F);
    frame.panel({{middle - half, top}, {middle + half, bottom}});
    frame.pen.text({middle, top + 13}, name, {.colour = paint::dim, .max_width = 2 * half - 16});
    if (view.docking.departs_at) {
        const double left = (*view.docking.departs_at - view.whole_tick()).seconds();
        const Colour running = left <= catalogue.departure_warning.seconds() ? paint::harm : paint::paper;
        // A waiting clock's end moves on with each tick, and rounding keeps its last digit still.
        frame.pen.text({middle, top + 34}, clock_text(waits ? std::round(left) : left),
                       {Font::large, waits ? paint::dim : running});
    }
    if (waits) {
        frame.pen.text({middle, top + 55}, note, {.colour = paint::sea_glass});
    }
    if (!view.board.objective.empty()) {
        const auto text =
            frame.wrap(view.board.objective, Font::strong, frame.size.x - 2 * column_width - 70, 2);
        const float reach =
            std::max(frame.width(text.front(), Font::strong), frame.width(text.back(), Font::strong)) / 2;
        frame.panel({{middle - reach - 12, bottom + 5},
                     {middle + reach + 12, bottom + 15 + line_height * real(text.size())}});
        bottom = frame.lines({middle, bottom + 10}, text, {Font::strong, paint::gold}) + 5;
    }
    return bottom + 6;
}

float draw_purse(Frame& frame, float top) {
    const link::Player* me = frame.view->me();
    const Box area = Box::sized({frame.size.x - margin - column_width, top}, {column_width, 30});
    frame.panel(area);
    const Pen pen = frame.pen.moved({area.min.x, area.centre().y});
    draw_gem(pen, {15, 0}, 8);
    pen.text({27, 0}, "Haul", {Font::small, paint::dim, Align::left});
    pen.text({99, 0}, std::to_string(me != nullptr ? me->haul : 0),
             {Font::strong, paint::gold, Align::right});
    draw_chest(pen.moved({118, 0}).scaled(8));
    pen.text({131, 0}, "Bank", {Font::small, paint::dim, Align::left});
    pen.text({column_width - 9, 0}, std::to_string(frame.view->docking.bank),
             {Font::strong, paint::paper, Align::right});
    return area.max.y + 5;
}

std::string chapter_text(const world::Board& board) {
    if (board.chapters == 0) {
        return {};
    }
    return board.campaign > 0 ? fmt::format("Campaign {}, chapter {}", board.campaign + 1, board.chapter + 1)
                              : fmt::format("Chapter {} of {}", board.chapter + 1, board.chapters);
}

void draw_campaign(Frame& frame, float top) {
    const world::Board& board = frame.view->board;
    const float left = frame.size.x - margin - column_width;
    const auto card = [&](const std::string& heading, const std::string& aside, const std::string& sentence) {
        const auto text = frame.wrap(sentence, Font::small, column_width - 20, 6);
        const float drop =
            frame.width(heading + aside, Font::small) < column_width - 26 ? 0 : small_line_height;
        frame.panel(
            Box::sized({left, top}, {column_width, 32 + drop + small_line_height * real(text.size())}));
        frame.pen.text({left + 10, top + 14}, heading,
                       {Font::small, paint::gold, Align::left, column_width - 20});
        frame.pen.text({left + column_width - 10, top + 14 + drop}, aside,
                       {Font::small, paint::sea_glass, Align::right});
        top = frame.lines({left + 10, top + 24 + drop}, text, {Font::small, paint::dim, Align::left}) + 13;
    };
    // A beginner has enough to read until they have banked something.
    if (board.chapters > 0 &&
        (!frame.piloted() || frame.pilot.panels->tutorial().knows(guide::Lesson::bank))) {
        card(chapter_text(board), fmt::format("Prosperity {}", board.prosperity), board.goal);
    }
    if (!board.twist.empty()) {
        card(frame.catalogue().land_name, "", board.twist);
    }
}

} // namespace skerry::view::hud
