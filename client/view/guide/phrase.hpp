#pragma once

#include "client/view/input/bindings.hpp"

#include <string>
#include <vector>

namespace skerry::view::guide {

/// A stretch of text, or the name of a button. There is no markup, so text from a server stays text.
struct Word {
    Word(const char* plain) : text(plain) {}
    Word(std::string plain) : text(std::move(plain)) {}

    static Word key(std::string label) {
        Word word(std::move(label));
        word.is_key = true;
        return word;
    }

    std::string text;
    bool is_key = false;
};

using Phrase = std::vector<Word>;

/// Names the buttons of the device that the player is using.
struct Keys {
    const Bindings* bindings = nullptr;
    bool on_pad = false;

    Word operator()(Action action) const {
        const std::string label = bindings->button(action, on_pad).label();
        return Word::key(label.empty() ? "unbound" : label);
    }
    /// This is the same in every panel, whatever the bindings, as it is in the menus.
    Word confirm() const { return Word::key(on_pad ? "A" : "Space"); }
};

} // namespace skerry::view::guide
