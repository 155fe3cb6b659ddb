#pragma once

#include "shared/world/catalogue.hpp"

#include <span>

// What the game tells the audio thread: notes to play, where the listener is, and how loud each kind is.

namespace skerry::view {

constexpr int sample_rate = 44100;

/// Each kind of sound has its own voices and its own volume, so that none can crowd out another.
enum class Bus : std::uint8_t { effects, cues, ambience, music };
constexpr auto names_of(Bus /*tag*/) {
    return core::names("effects", "cues", "ambience", "music");
}

/// A sound to play, with its loudness and direction.
struct Note {
    world::Sound sound;
    float gain = 1;
    float pan = 0;       ///< From -1, left, to 1, right.
    float semitones = 0; ///< Raises the tone and its filter together.
    Bus bus{};
};

/// The three kinds of fight are in order of their weight.
enum class Mood : std::uint8_t { home, exploring, fighting, horde, boss, victory };
constexpr auto names_of(Mood /*tag*/) {
    return core::names("home", "exploring", "fighting", "horde", "boss", "victory");
}

/// What the music and the ambience follow.
struct Surroundings {
    Mood mood{};
    bool at_home = true;
    world::Ground ground{};
    world::Weather weather{};

    bool operator==(const Surroundings&) const = default;
};

/// Each is a slider's position, from 0 to 1.
struct Volumes {
    float master = 1;
    std::array<float, count_of<Bus>> buses{1, 1, 1, 1};
};

/// The notes that start at one moment. It never allocates, so the audio thread can fill it.
class NoteBatch {
public:
    void add(const Note& note) {
        if (count_ < notes_.size()) {
            notes_[count_++] = note;
        }
    }
    void clear() { count_ = 0; }
    std::span<const Note> notes() const { return std::span(notes_).first(count_); }

private:
    std::array<Note, 32> notes_;
    std::size_t count_ = 0;
};

} // namespace skerry::view
