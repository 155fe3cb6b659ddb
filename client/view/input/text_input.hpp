#pragma once

#include "client/view/input/bindings.hpp"

#include <functional>

union SDL_Event;

namespace skerry::view {

/// Keeps SDL's text input on only while there is a box to type in. While it is on, an input method gets the
/// keys first, and keeps those that walk.
class TextInput {
public:
    /// `opens_box` is asked of each key as SDL reads it. SDL makes no text of the keys that it reads while
    /// text input is off, so waiting for the frame would lose a quick typist's first letters.
    explicit TextInput(std::function<bool(Button)> opens_box);
    ~TextInput();
    TextInput(const TextInput&) = delete;
    TextInput& operator=(const TextInput&) = delete;

    static void allow(bool wanted);

private:
    static int watch(void* self, SDL_Event* event);

    std::function<bool(Button)> opens_box_;
};

} // namespace skerry::view
