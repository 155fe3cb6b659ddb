#include "server/content/load.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

struct ModelsFixture {
    std::shared_ptr<const content::Content> bundled = content::load(content::read_data()).content;
    view::Window window = headless_window({480, 320});

    /// In black on white, scaled so that every model is the same size.
    view::Image silhouette(const world::Model& model, const view::Pose& pose = {}) {
        view::Canvas canvas;
        canvas.clear(window.pixels(), {});
        const view::Sprite sprite(model);
        sprite.draw(view::Pen(canvas).moved({40, 40}).scaled(30 / sprite.radius()), pose,
                    {view::paint::ink, 1});
        window.draw(canvas, false);
        const view::Image whole = window.read_back();
        view::Image corner{80, 80, {}};
        for (int i = 0; i < 80 * 80; ++i) {
            const bool covered = whole.pixels[i / 80 * whole.width + i % 80] != view::Colour{};
            corner.pixels.push_back(covered ? view::paint::ink : view::Colour{});
        }
        return corner;
    }

    view::Image silhouette_in(std::string_view enemy, std::string_view clip) {
        const world::Model& model = bundled->models[bundled->enemy(*bundled->find_enemy(enemy)).model];
        const auto found = std::ranges::find(model.clips, clip, &world::Clip::name);
        REQUIRE(found != model.clips.end());
        return silhouette(model, {.clip = static_cast<world::ClipId>(found - model.clips.begin())});
    }
};

TEST_CASE_FIXTURE(ModelsFixture,
                  "no two models of bundled enemies have the same silhouette, even at the same size") {
    std::map<std::string, view::Image> shapes;
    for (const enemy::defs::Enemy& enemy : bundled->enemies) {
        const world::Model& model = bundled->models[enemy.model];
        if (shapes.contains(model.id)) {
            continue;
        }
        const view::Image shape = silhouette(model);
        for (const auto& other : shapes) {
            INFO(model.id, " and ", other.first);
            CHECK(pixels_that_differ(shape, other.second) * 6 > pixels_of(shape, view::paint::ink));
        }
        shapes.emplace(model.id, shape);
    }
}

TEST_CASE_FIXTURE(ModelsFixture,
                  "every bundled enemy moves as it goes, and has sounds for attack, damage and death") {
    for (const enemy::defs::Enemy& enemy : bundled->enemies) {
        const world::Model& model = bundled->models[enemy.model];
        INFO(enemy.id);
        CHECK(pixels_that_differ(silhouette(model),
                                 silhouette(model, {.seconds = 0.3, .pace = 1, .attack = -1})) > 10);
        for (const auto cue : {world::SoundCue::attack, world::SoundCue::damage, world::SoundCue::death}) {
            CHECK_FALSE(model.sounds[index_of(cue)].empty());
        }
    }
}

TEST_CASE_FIXTURE(ModelsFixture,
                  "on every bundled land a deeper crystal is much larger, and of another colour") {
    for (const content::Land& land : bundled->lands) {
        std::map<world::Band, view::Sprite> looks;
        for (const world::PropEntry& prop : land.props) {
            if (prop.kind == world::PropKind::node) {
                looks.try_emplace(prop.band, bundled->models[prop.model]);
            }
        }
        INFO(land.id);
        REQUIRE(looks.size() > 1);
        for (auto poorer = looks.begin(), richer = std::next(poorer); richer != looks.end();
             poorer = richer++) {
            CHECK(richer->second.radius() > 1.4F * poorer->second.radius());
            CHECK(difference(richer->second.colour(), poorer->second.colour()) > 80);
        }
    }
}

TEST_CASE_FIXTURE(ModelsFixture, "the clips that tell a player what is coming change the silhouette") {
    for (const auto& change : std::to_array<std::array<const char*, 3>>({{"roller", "wat1", "wat3"},
                                                                         {"roller", "wat1", "wat2"},
                                                                         {"poison_lily", "waitc", "waito"},
                                                                         {"flyer_combo", "wat", "fly"},
                                                                         {"quadruped", "wlk_l", "wlk_r"},
                                                                         {"bigrig_combo", "wat", "stt"},
                                                                         {"shooter", "wat", "atk_ji"}})) {
        INFO(std::string(change[0]), " in ", std::string(change[2]));
        CHECK(pixels_that_differ(silhouette_in(change[0], change[1]), silhouette_in(change[0], change[2])) >
              40);
    }
}

} // namespace
} // namespace skerry::test
