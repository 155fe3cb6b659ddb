#include "client/view/ui/hud.hpp"

namespace skerry::view {
namespace {

constexpr float boss_bar_room = 32;
/// In a fight the panels thin out by this much, so that a telegraph shows through them.
constexpr float thinning = 0.45F;

float eased_toward(float value, bool up, float seconds) {
    return std::clamp(value + (up ? seconds : -seconds) / 0.25F, 0.0F, 1.0F);
}

} // namespace

void Hud::update(const link::View& view, float seconds) {
    clock_ += seconds;
    danger_.update(view, seconds);
    news_.update(view, seconds);
    blows_.update(view);
    voyage_.update(view, seconds);
    thinned_ = eased_toward(thinned_, danger_.fighting(), seconds);
    lowered_ = news_.bosses().empty() ? eased_toward(lowered_, false, seconds) : 1;
}

void Hud::draw(Canvas& canvas, const link::View& view, const Camera& camera, hud::Pilot pilot,
               float reserved) {
    const float scale = panel_scale(canvas.size());
    hud::Frame frame{.canvas = &canvas,
                     .pen = Pen(canvas).scaled(scale),
                     .scale = scale,
                     .size = canvas.size() * (1 / scale) - Point{0, reserved},
                     .view = &view,
                     .camera = &camera,
                     .pilot = pilot,
                     .clock = clock_,
                     .opacity = 1 - thinning * thinned_,
                     .fighting = danger_.fighting()};
    const guide::Advice advice = frame.piloted() ? pilot.panels->advice(view) : guide::Advice{};
    if (frame.piloted() && pilot.panels->page() != guide::Page::none) {
        draw_page(frame);
        draw_proposal(frame, 5);
        if (advice.notice) {
            draw_prompt(frame, *advice.notice, frame.size.y - 5);
        }
    } else {
        draw_in_play(frame, advice);
        draw_curtain(frame, voyage_);
    }
    hotspots_ = std::move(frame.hotspots);
}

void Hud::draw_in_play(hud::Frame& frame, const guide::Advice& advice) {
    const link::View& view = *frame.view;
    const bool down = guide::is_down(view);
    const std::array prompts{&advice.lesson, &advice.notice};
    for (const std::optional<guide::Prompt>* prompt : prompts) {
        if (*prompt && (*prompt)->target) {
            draw_pointer(frame, *(*prompt)->target,
                         (*prompt)->tone == guide::Tone::good ? paint::sea_glass : paint::gold);
        }
    }
    draw_damage_border(frame, down ? 1 : 1 - fraction(news_.since_hurt(), 0.4F));
    draw_head(frame);
    if (down) {
        draw_downed(frame, blows_.harms());
    } else if (view.me() != nullptr) {
        float above = abilities_.draw(frame, *view.me());
        for (const std::optional<guide::Prompt>* prompt : prompts) {
            above = *prompt ? draw_prompt(frame, **prompt, above - 6) : above;
        }
    }
    if (guide::is_home(view)) {
        draw_building_signs(frame);
    }
    draw_edge_arrows(frame, news_.pings());
}

void Hud::draw_head(hud::Frame& frame) {
    const float top = hud::margin + boss_bar_room * lowered_;
    draw_boss_bars(frame, news_.bosses());
    const float below_purse = draw_purse(frame, draw_minimap(frame, minimap_, news_.pings(), top));
    float below = draw_clock(frame, top);
    if (guide::is_home(*frame.view)) {
        draw_campaign(frame, below_purse);
    } else {
        below = draw_objective(frame, news_.objective_is_new(), below);
    }
    const std::optional<guide::ScoreTable> summary = voyage_.summary(*frame.view);
    const bool large = summary && voyage_.summary_leads() && !frame.view->board.proposal &&
                       fits_in_the_middle(frame, *summary);
    if (summary && !large) {
        draw_summary(frame, *summary, top);
    } else {
        draw_party(frame, top);
    }
    below = large ? draw_large_summary(frame, *summary, below) : draw_proposal(frame, below);
    if (news_.banner() != nullptr) {
        draw_banner(frame, *news_.banner(), below);
    }
}

void Hud::draw_page(hud::Frame& frame) {
    switch (frame.pilot.panels->page()) {
    case guide::Page::shop: draw_shop_page(frame); break;
    case guide::Page::lands: draw_lands_page(frame); break;
    case guide::Page::map: draw_map_page(frame, minimap_, news_.pings()); break;
    case guide::Page::scores: draw_score_page(frame); break;
    case guide::Page::help: draw_help_page(frame); break;
    case guide::Page::none: break;
    }
}

} // namespace skerry::view
