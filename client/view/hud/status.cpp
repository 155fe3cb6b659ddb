#include "client/view/draw/scale.hpp"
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

std::vector<std::string_view> sentences_of(std::string_view text) {
    std::vector<std::string_view> sentences;
    while (!text.empty()) {
        const std::size_t stop = std::min(text.find(". "), text.size() - (text.ends_with('.') ? 1 : 0));
        sentences.push_back(text.substr(0, stop));
        text.remove_prefix(std::min(stop + 2, text.size()));
    }
    return sentences;
}

/// The goal's first sentence is its aim, and each one after that is a step toward it.
float draw_goal(Frame& frame, Point corner) {
    constexpr float room = column_width - 20;
    constexpr float indent = 14;
    const world::Board& board = frame.view->board;
    const std::string heading = chapter_text(board);
    const std::string aside = fmt::format("Prosperity {}", board.prosperity);
    const float drop = frame.width(heading + aside, Font::small) < room - 6 ? 0 : small_line_height;
    std::vector<std::vector<std::string>> parts;
    float height = 32 + drop;
    for (const std::string_view sentence : sentences_of(board.goal)) {
        const bool aim = parts.empty();
        parts.push_back(aim ? frame.wrap(sentence, Font::body, room, 5)
                            : frame.wrap(sentence, Font::small, room - indent, 3));
        height += 3 + (aim ? line_height : small_line_height) * real(parts.back().size());
    }
    frame.panel(Box::sized(corner, {column_width, height}));
    frame.pen.text(corner + Point{10, 14}, heading, {Font::small, paint::gold, Align::left, room});
    frame.pen.text(corner + Point{10 + room, 14 + drop}, aside,
                   {Font::small, paint::sea_glass, Align::right});
    Point at = corner + Point{10, 26 + drop};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) {
            frame.pen.ring(at + Point{4, 8}, 3.5F, 1.5F, paint::gold);
        }
        at.y = 3 + frame.lines(at + Point{i > 0 ? indent : 0, 0}, parts[i],
                               {i > 0 ? Font::small : Font::body, paint::paper, Align::left});
    }
    return corner.y + height + 5;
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
    return bottom + 6;
}

float draw_objective(Frame& frame, bool fresh, float top) {
    const Font font = fresh ? Font::strong : Font::small;
    const auto text = frame.wrap(frame.view->board.objective, font, frame.size.x - 2 * column_width - 70, 2);
    if (text.empty()) {
        return top;
    }
    const float middle = frame.size.x / 2;
    const float reach = std::max(frame.width(text.front(), font), frame.width(text.back(), font)) / 2 + 12;
    const float padding = fresh ? 5 : 2;
    const float bottom = top + 2 * padding + (height_of(font) + 2) * real(text.size());
    frame.panel({{middle - reach, top}, {middle + reach, bottom}},
                fresh ? paint::panel : faded(paint::ink, 0.5F));
    frame.lines({middle, top + padding}, text, {font, fresh ? paint::gold : paint::paper});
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
    // A beginner has enough to read until they have banked something.
    if (board.chapters > 0 &&
        (!frame.piloted() || frame.pilot.panels->tutorial().knows(guide::Lesson::bank))) {
        top = draw_goal(frame, {left, top});
    }
    if (!board.twist.empty()) {
        const auto text = frame.wrap(board.twist, Font::small, column_width - 20, 6);
        frame.panel(Box::sized({left, top}, {column_width, 32 + small_line_height * real(text.size())}));
        frame.pen.text({left + 10, top + 14}, frame.catalogue().land_name,
                       {Font::small, paint::gold, Align::left, column_width - 20});
        frame.lines({left + 10, top + 24}, text, {Font::small, paint::dim, Align::left});
    }
}

} // namespace skerry::view::hud
