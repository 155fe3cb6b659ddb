#include "client/view/guide/shop.hpp"
#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr std::size_t max_harms_listed = 3;
constexpr float downed_width = 460;
constexpr float proposal_width = 460;

void draw_lesson_footer(const Frame& frame, Box area) {
    const std::size_t known = frame.pilot.panels->tutorial().lessons_known();
    for (std::size_t i = 0; i < count_of<guide::Lesson>; ++i) {
        frame.pen.disc({area.min.x + 20 + 11 * real(i), area.max.y - 12}, 3.2F,
                       i < known ? paint::gold : darker(paint::dim, 0.6F));
    }
    frame.pen.text({area.max.x - 14, area.max.y - 12}, frame.keys()(Action::help).text + ": help, or skip",
                   {Font::small, paint::dim, Align::right});
}

void draw_harm(const Frame& frame, Box row, const guide::Harm& harm) {
    const float y = row.centre().y;
    frame.pen.text({row.min.x, y}, harm.cause, {Font::body, paint::paper, Align::left, row.size().x - 170});
    frame.pen.text({row.max.x - 110, y}, harm.times > 1 ? fmt::format("{} hits", harm.times) : "",
                   {Font::small, paint::dim, Align::right});
    frame.pen.text({row.max.x, y}, fmt::format("{} damage", harm.damage),
                   {Font::small, lighter(paint::harm, 0.3F), Align::right});
}

bool can_be_revived(const link::View& view) {
    return std::ranges::any_of(
        view.players, [](const link::Player& player) { return player.stance != world::Stance::down; });
}

std::string fate_of(const link::View& view, const link::Player& me) {
    if (me.revived_for > Ticks{}) {
        return "A friend is reviving you";
    }
    const double left = std::ceil(std::max(guide::seconds_until(view, me.wakes_at), 0.0));
    if (can_be_revived(view)) {
        return fmt::format("Unless a friend revives you, you wake at home in {:.0f} s", left);
    }
    return fmt::format("{}You wake at home in {:.0f} s",
                       me.haul > 0 ? fmt::format("Your haul of {} is lost. ", me.haul) : "", left);
}

/// With nobody to wait for, waking early costs nothing more.
std::string giving_up_text(const link::View& view, const link::Player& me) {
    if (!can_be_revived(view)) {
        return "to wake now";
    }
    return me.haul > 0 ? fmt::format("to wake now, without your haul of {}", me.haul)
                       : "to give up, and wake now";
}

/// In a fight there is room for one line.
float draw_brief_proposal(Frame& frame, const world::PurchaseEntry& purchase, float seconds_left, float top) {
    const Phrase words{fmt::format("Buy {} for {}?", purchase.name, purchase.cost),
                       frame.keys()(Action::interact),
                       "Yes",
                       frame.keys()(Action::ping),
                       "No",
                       fmt::format("({:.0f} s)", std::ceil(seconds_left))};
    const Box area = Box::about({frame.size.x / 2, top + 14}, {frame.width(words, Font::small) / 2 + 12, 14});
    frame.panel(area);
    frame.phrase(area.centre(), words, {.colour = paint::gold});
    return area.max.y + 6;
}

} // namespace

void draw_damage_border(const Frame& frame, float strength) {
    constexpr float band = 4;
    for (int i = 0; i < 8; ++i) {
        const Box outer = Box{{}, frame.size}.grown(-band * real(i));
        const Box inner = outer.grown(-band);
        const Colour colour = faded(paint::uninterruptible, strength * 0.07F * real(8 - i));
        frame.pen.box({outer.min, {outer.max.x, inner.min.y}}, colour);
        frame.pen.box({{outer.min.x, inner.max.y}, outer.max}, colour);
        frame.pen.box({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, colour);
        frame.pen.box({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, colour);
    }
}

void draw_boss_bars(Frame& frame, std::span<const guide::BossBar> bosses) {
    for (std::size_t i = 0; i < bosses.size(); ++i) {
        const float share = (frame.size.x - margin) / real(bosses.size());
        const Box area = Box::sized({margin + share * real(i), 8}, {share - margin, 30});
        frame.panel(area);
        draw_skull(frame.pen.moved({area.min.x + 18, area.centre().y}).scaled(10), paint::paper);
        const Box bar{area.min + Point{35, 5}, area.max - Point{6, 5}};
        const auto fill = [&](float part, float depth, Colour colour) {
            frame.pen.box(Box::sized(bar.min, bar.size() * Point{part, depth}), colour);
        };
        fill(1, 1, darker(paint::harm, 0.8F));
        fill(bosses[i].trail, 1, paint::gold);
        fill(bosses[i].health, 1, darker(paint::harm, 0.25F));
        fill(bosses[i].health, 0.3F, darker(paint::harm, 0.05F));
        for (const float quarter : {0.25F, 0.5F, 0.75F}) {
            frame.pen.box(Box::sized({bar.min.x + bar.size().x * quarter, bar.max.y - 4}, {2, 4}),
                          paint::ink);
        }
        frame.pen.text(bar.centre(), bosses[i].name, {.font = Font::strong, .max_width = bar.size().x});
    }
}

void draw_banner(Frame& frame, const guide::Banner& banner, float top) {
    const float shown =
        std::min(fraction(banner.age, 0.25F), fraction(guide::Banner::seconds - banner.age, 0.4F));
    const float room = frame.size.x - 2 * column_width - 110;
    const Font font = frame.width(banner.title, Font::large) <= room ? Font::large : Font::strong;
    const float text = std::max(frame.width(banner.title, font), frame.width(banner.detail, Font::body));
    const float half_height = banner.detail.empty() ? 20 : 30;
    const Point centre{frame.size.x / 2, top + half_height};
    const Box area =
        Box::about(centre, {(std::min(text, room) / 2 + 24) * (0.7F + 0.3F * shown), half_height});
    const Colour colour = faded(lighter(tone_colour(banner.tone), 0.2F), shown);
    const Colour cloth = faded(paint::ink, 0.7F * shown);
    frame.cover(area);
    frame.pen.box(area, cloth);
    for (const float side : {-1.0F, 1.0F}) {
        const float x = centre.x + side * area.size().x / 2;
        frame.pen.triangle({x, area.min.y}, {x + side * 20, centre.y}, {x, area.max.y}, cloth);
        frame.pen.diamond({x + side * 20, centre.y}, {5, 5}, colour);
        frame.pen.box(Box::about({centre.x, centre.y + side * half_height}, {area.size().x / 2, 1}), colour);
    }
    frame.pen.text({centre.x, top + 20}, banner.title, {font, colour, Align::centre, room});
    frame.pen.text({centre.x, top + 44}, banner.detail,
                   {Font::body, faded(paint::paper, shown), Align::centre, room});
}

float draw_proposal(Frame& frame, float top) {
    const link::View& view = *frame.view;
    if (!view.board.proposal) {
        return top;
    }
    const world::Proposal& proposal = *view.board.proposal;
    const world::PurchaseEntry& purchase = frame.catalogue().purchases[proposal.purchase];
    const float left = real(std::max(guide::seconds_until(view, proposal.decided_at), 0.0));
    const bool mine = proposal.by == view.seat;
    const bool asked = frame.piloted() && guide::is_asked(view);
    if (frame.fighting) {
        return asked ? draw_brief_proposal(frame, purchase, left, top) : top;
    }
    const float text_room = proposal_width - 24 - (asked ? 116.0F : 0.0F);
    const std::vector<std::string> about =
        frame.wrap(purchase.slot.empty() ? purchase.description : purchase.slot + ": " + purchase.description,
                   Font::small, text_room);
    const Box area =
        Box::sized({(frame.size.x - proposal_width) / 2, top},
                   {proposal_width, 50 + small_line_height * real(std::max<std::size_t>(about.size(), 2))});
    frame.panel(area.grown(1.5F), paint::gold);
    frame.panel(area, paint::ink);
    frame.paragraph(area.min + Point{12, 5},
                    fmt::format("{} {} for {}",
                                mine ? "You propose" : view.player_name(proposal.by) + " proposes",
                                purchase.name, purchase.cost),
                    {Font::strong, paint::gold, Align::left, proposal_width - 24}, 1);
    frame.lines(area.min + Point{12, 25}, about, {Font::small, paint::paper, Align::left});
    const std::string count =
        asked ? "" : fmt::format("{} of {} agree. ", proposal.agreed.size(), view.players.size());
    frame.pen.text({area.min.x + 12, area.max.y - 16},
                   fmt::format("{}Bought in {:.0f} s unless someone objects", count, std::ceil(left)),
                   {Font::small, paint::dim, Align::left});
    const float age = frame.piloted() ? frame.pilot.panels->proposal_age() : 0;
    frame.pen.box(Box::sized({area.min.x + 12, area.max.y - 6}, {text_room * fraction(left, left + age), 3}),
                  paint::gold);
    if (asked) {
        const Box first = Box::sized({area.max.x - 118, area.min.y + 25}, {112, 25});
        frame.button(first, {frame.keys()(Action::interact), "Agree"}, Hotspot::Kind::agree,
                     proposal.purchase);
        frame.button(first.moved({0, 27}), {frame.keys()(Action::ping), "Object"}, Hotspot::Kind::object,
                     proposal.purchase, darker(paint::harm, 0.6F));
    }
    return area.max.y + 6;
}

float draw_prompt(Frame& frame, const guide::Prompt& prompt, float bottom) {
    const bool lesson = prompt.tone == guide::Tone::lesson;
    const bool urgent = prompt.tone == guide::Tone::urgent;
    const Font font = prompt.tone == guide::Tone::plain ? Font::body : Font::strong;
    const float half = std::max(frame.width(prompt.phrase, font) / 2 + 18, lesson ? 150.0F : 0.0F);
    const Box area{{frame.size.x / 2 - half, bottom - (lesson ? 54.0F : 32.0F)},
                   {frame.size.x / 2 + half, bottom}};
    frame.panel(area, urgent ? darker(paint::uninterruptible, 0.4F + 0.2F * frame.pulse(1)) : paint::panel);
    if (lesson) {
        // A second coat keeps a lesson legible in a fight, which is when it is given.
        frame.panel(area);
    }
    if (prompt.tone != guide::Tone::plain && !urgent) {
        frame.pen.rounded_box({area.min + Point{4, 6}, {area.min.x + 8, area.max.y - 6}}, 2,
                              tone_colour(prompt.tone));
    }
    frame.phrase({frame.size.x / 2, area.min.y + (lesson ? 18.0F : 16.0F)}, prompt.phrase, {font});
    if (lesson) {
        draw_lesson_footer(frame, area);
    }
    return area.min.y;
}

void draw_downed(Frame& frame, std::span<const guide::Harm> harms) {
    const link::View& view = *frame.view;
    const link::Player& me = *view.me();
    harms = harms.first(std::min(harms.size(), max_harms_listed));
    const bool may_give_up = frame.piloted() && guide::has_board(view);
    const float height = 68 + 21 * real(harms.size()) + (may_give_up ? 36.0F : 0.0F);
    const Box area =
        Box::sized({(frame.size.x - downed_width) / 2, frame.size.y - 10 - height}, {downed_width, height});
    frame.panel(area, faded(darker(paint::harm, 0.86F), 0.92F));
    frame.pen.text({area.centre().x, area.min.y + 19},
                   harms.empty() ? "You are down" : "You were brought down by",
                   {Font::strong, lighter(paint::harm, 0.3F)});
    Box row = Box::sized(area.min + Point{18, 33}, {downed_width - 36, 21});
    for (const guide::Harm& harm : harms) {
        draw_harm(frame, row, harm);
        row = row.moved({0, 21});
    }
    frame.pen.text(row.centre() + Point{0, 6}, fate_of(view, me),
                   {Font::small, me.revived_for > Ticks{} ? paint::health : paint::dim});
    if (may_give_up) {
        const Box hold = Box::sized({row.min.x, area.max.y - 40}, {row.size().x, 30});
        frame.pen.box(hold, slate);
        frame.pen.box(Box::sized(hold.min, hold.size() * Point{frame.pilot.panels->giving_up(), 1}),
                      darker(paint::harm, 0.4F));
        frame.phrase(hold.centre(), {"Hold", frame.keys()(Action::ready), giving_up_text(view, me)},
                     {Font::body});
    }
}

} // namespace skerry::view::hud
