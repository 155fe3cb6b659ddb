#include "client/view/hud/parts.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr Colour night_sea = rgb(0x14304a);
constexpr float crest_depth = 70;

/// Draws one wave of the curtain, from its rolling crest down to the foot of the screen.
void draw_swell(const Frame& frame, float top, double phase, Colour colour) {
    constexpr int slices = 48;
    constexpr float height = 9;
    const auto crest = [&](int slice) {
        return Point{frame.size.x * real(slice) / slices, top + height * wave(phase + slice / 12.0)};
    };
    for (int i = 0; i < slices; ++i) {
        const float foot = top + height + 2;
        frame.pen.quad(crest(i), crest(i + 1), {crest(i + 1).x, foot}, {crest(i).x, foot}, colour);
    }
    frame.pen.box({{0, top + height + 1}, frame.size}, colour);
}

void draw_boat(const Pen& pen) {
    pen.quad({-46, -12}, {50, -12}, {32, 12}, {-34, 12}, paint::timber);
    pen.line({0, -12}, {0, -84}, 3, darker(paint::timber, 0.3F));
    pen.triangle({4, -80}, {44, -18}, {4, -18}, paint::paper);
    pen.triangle({-4, -68}, {-34, -18}, {-4, -18}, darker(paint::paper, 0.15F));
    pen.triangle({0, -92}, {-18, -87}, {0, -82}, paint::gold);
}

void draw_rays(const Frame& frame, Point centre) {
    constexpr int rays = 14;
    for (int i = 0; i < rays; ++i) {
        const float angle = full_turn * (real(i) / rays + real(std::fmod(frame.clock / 60, 1.0)));
        frame.pen.triangle(centre, centre + polar(angle, frame.size.x),
                           centre + polar(angle + 0.2F, frame.size.x), mix(night_sea, paint::gold, 0.09F));
    }
}

struct Tidings {
    std::string above;
    std::string title;
    std::string below;
    bool triumph = false;
};

Tidings tidings_of(const link::View& view) {
    const world::Board& board = view.board;
    const std::string& land = view.catalogue->land_name;
    if (board.summary && board.summary->ended_campaign) {
        return {"The last of them has fallen, and the sea is yours", "Victory",
                "All that you built still stands. A harder, richer campaign begins at " + land + ".", true};
    }
    if (board.summary && board.summary->ended_chapter) {
        return {board.summary->land_name + " is won", fmt::format("Chapter {}", board.chapter + 1),
                "New lands and new purchases await. First comes " + land + ".", true};
    }
    return {chapter_text(board), land, board.twist};
}

void write_tidings(const Frame& frame, const Tidings& tidings, Point centre, float opacity) {
    const float room = frame.size.x - 120;
    const Font font = frame.width(tidings.title, Font::title) <= room ? Font::title : Font::large;
    frame.pen.text(centre - Point{0, 62}, tidings.above,
                   {Font::strong, faded(paint::sea_glass, opacity), Align::centre, room});
    frame.pen.text(centre, tidings.title,
                   {font, faded(tidings.triumph ? paint::gold : paint::paper, opacity), Align::centre, room});
    frame.paragraph(centre + Point{0, 54}, tidings.below,
                    {Font::large, faded(paint::dim, opacity), Align::centre, 780}, 3);
}

} // namespace

void draw_curtain(Frame& frame, const guide::Voyage& voyage) {
    const float cover = voyage.cover();
    if (cover <= 0) {
        return;
    }
    // The sea rises over the screen, and sinks again with all that is drawn on it.
    const float eased = cover * cover * (3 - 2 * cover);
    const float sunk = (1 - eased) * (frame.size.y + crest_depth + 20);
    const float top = sunk - crest_depth;
    frame.cover({{0, top}, frame.size});
    draw_swell(frame, top, frame.clock * 0.9, paint::paper);
    draw_swell(frame, top + 12, frame.clock * 0.9 + 0.06, darker(paint::sea_glass, 0.25F));
    draw_swell(frame, top + 44, 0.4 - frame.clock * 0.6, night_sea);

    const Tidings tidings = tidings_of(*frame.view);
    const Point centre{frame.size.x / 2, frame.size.y * 0.36F + sunk};
    if (voyage.arriving()) {
        if (tidings.triumph && cover >= 1) {
            draw_rays(frame, centre);
        }
        write_tidings(frame, tidings, centre, fraction(voyage.since_arrival(), 0.3F));
    }
    const float sea_level = frame.size.y * 0.84F + sunk;
    draw_swell(frame, sea_level - 14, frame.clock * 0.3, mix(night_sea, paint::sea_glass, 0.12F));
    draw_boat(frame.pen.moved({frame.size.x / 2, sea_level + 4 * wave(frame.clock * 0.5)})
                  .turned(0.07F * wave(frame.clock * 0.4)));
    draw_swell(frame, sea_level + 8, frame.clock * 0.5 + 0.3, mix(night_sea, paint::sea_glass, 0.24F));
}

} // namespace skerry::view::hud
