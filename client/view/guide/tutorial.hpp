#pragma once

#include "client/view/guide/prompt.hpp"
#include "client/view/guide/situation.hpp"
#include "client/view/settings.hpp"

namespace skerry::view::guide {

/// The profile stores these by name. Those before `buy` are the basics.
enum class Lesson : std::uint8_t { move, strike, dodge, cast, harvest, bank, buy, choose };
constexpr auto names_of(Lesson /*tag*/) {
    return core::names("move", "strike", "dodge", "cast", "harvest", "bank", "buy", "choose");
}

/// Teaches a new player one thing at a time. The lessons have no fixed order: each is given when the
/// situation calls for it, and is over once the player has done the thing, asked or not.
class Tutorial {
public:
    explicit Tutorial(Settings& settings) : settings_(&settings) {}

    /// Call this once for each view.
    void update(const link::View& view, const Danger& danger);
    std::optional<Prompt> prompt(const link::View& view, const Danger& danger, const Keys& keys) const;

    bool knows(Lesson lesson) const;
    std::size_t lessons_known() const;
    bool finished() const { return lessons_known() == count_of<Lesson>; }
    void learn(Lesson lesson);
    void skip();
    void restart();

private:
    std::optional<Prompt> fighting_prompt(const link::View& view, const Danger& danger,
                                          const Keys& keys) const;
    std::optional<Prompt> hauling_prompt(const link::View& view, const Keys& keys) const;
    std::optional<Prompt> home_prompt(const link::View& view, const Keys& keys) const;

    Settings* settings_;
    std::optional<Point> last_place_;
    float walked_ = 0; ///< In u.
};

} // namespace skerry::view::guide
