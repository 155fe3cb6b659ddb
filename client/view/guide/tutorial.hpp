#pragma once

#include "client/view/guide/prompt.hpp"
#include "client/view/guide/situation.hpp"
#include "client/view/settings.hpp"

namespace skerry::view::guide {

/// Teaches a new player one thing at a time. It leads them to a crystal, a fight, richer crystals and a
/// purchase, and only then offers the next land. A lesson is over once they have done the thing, asked or
/// not.
class Tutorial {
public:
    explicit Tutorial(Settings& settings) : settings_(&settings) {}

    /// Call this once for each view.
    void update(const link::View& view, const Danger& danger);
    std::optional<Prompt> prompt(const link::View& view, const Danger& danger, const Keys& keys) const;

    /// Call this while a lesson is on screen. One that only tells something is over once it has been read.
    void show(Lesson lesson, float seconds);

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
    std::optional<Prompt> venturing_prompt(const link::View& view) const;
    std::optional<Prompt> growing_prompt(const link::View& view, const Keys& keys) const;

    Settings* settings_;
    std::optional<Point> last_place_;
    float walked_ = 0;                            ///< In u.
    std::array<float, count_of<Lesson>> shown_{}; ///< In seconds.
    bool was_attacked_ = false;
};

} // namespace skerry::view::guide
