#include "client/view/ui/gui.hpp"
#include "shared/platform/fonts.hpp"
#include "tests/view/app_driver.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

// These need a font with Japanese, Chinese and Korean, which `scripts/packages test` installs.

namespace skerry::test {
namespace {

struct FontsFixture {
    view::Image picture_of(const std::string& text, view::Font font = view::Font::small) {
        view::Canvas canvas;
        canvas.clear(window.pixels(), view::paint::ink);
        canvas.label({{240, 160}, text, {font}});
        for (int frame = 0; frame < 2; ++frame) {
            gui.begin_frame(view::GuiInput::pointer);
            view::Gui::write(canvas.labels());
            view::Gui::end_frame();
        }
        window.draw(canvas, false);
        gui.render();
        return window.read_back();
    }

    view::Window window = headless_window({480, 320});
    view::Gui gui{window};
};

/// The text is `count` ideographs in the order of Unicode.
std::string ideographs(int first, int count) {
    std::string text;
    for (int code = 0x4e00 + first; code < 0x4e00 + first + count; ++code) {
        text += {static_cast<char>(0xe0 + code / 4096), static_cast<char>(0x80 + code / 64 % 64),
                 static_cast<char>(0x80 + code % 64)};
    }
    return text;
}

TEST_CASE_FIXTURE(FontsFixture,
                  "names in Japanese, Chinese, Korean and Cyrillic are each drawn in their own letters") {
    REQUIRE_MESSAGE(!platform::fonts_for(U'山').empty(), "no font has Chinese: run scripts/packages test");
    for (const view::Font font : {view::Font::small, view::Font::large}) {
        std::vector<view::Image> seen{picture_of("\uFFFD\uFFFD", font), picture_of("", font)};
        for (const char* name : {"山田", "王伟", "ゆき", "민준", "Юя"}) {
            const view::Image image = picture_of(name, font);
            for (const view::Image& other : seen) {
                CHECK_MESSAGE(pixels_that_differ(image, other) > 10, name);
            }
            seen.push_back(image);
        }
    }
}

TEST_CASE_FIXTURE(FontsFixture,
                  "a character that no font has, and broken text, are drawn as the replacement mark") {
    const view::Image mark = picture_of("\uFFFD");
    CHECK(pixels_that_differ(mark, picture_of("")) > 0);
    CHECK(pixels_that_differ(mark, picture_of("\u0378")) == 0);
    CHECK(pixels_that_differ(mark, picture_of("\xe5\xb1")) == 0);
}

TEST_CASE_FIXTURE(FontsFixture,
                  "a name is drawn as before after a flood of other characters has pushed it out") {
    const view::Image before = picture_of("山田");
    picture_of(ideographs(0, 450));
    picture_of(ideographs(450, 2));
    CHECK(pixels_that_differ(before, picture_of("山田")) == 0);
}

TEST_CASE_FIXTURE(FontsFixture, "among bold letters, those of a plain system font are thickened") {
    const auto bright_pixels = [&](view::Font font) {
        return std::ranges::count_if(picture_of("さくら太郎", font).pixels,
                                     [](view::Colour colour) { return colour.g > 200; });
    };
    CHECK(2 * bright_pixels(view::Font::strong) > 3 * bright_pixels(view::Font::body));
}

TEST_CASE("a text box shows a name that is not in the game's font") {
    const auto start_screen = [](const std::string& name) {
        return AppDriver({.name = name}).app().capture();
    };
    const view::Image first = start_screen("山田");
    CHECK(pixels_that_differ(first, start_screen("王伟")) > 10);
}

} // namespace
} // namespace skerry::test
