#include "client/view/sound/mixer.hpp"

#include <functional>

namespace skerry::view::audio {
namespace {

constexpr float full_scale = 0.97F;
/// However many effects there are, they stay under this, which at their bus's level leaves the rest of the
/// range to the cues.
constexpr float effects_ceiling = 0.65F;

struct BusRouting {
    float level = 1;
    float echo = 0;
    float ducked = 0; ///< The share of its level that it gives up under the loudest cue.
};

/// Cues have no echo, which would blur their direction.
constexpr std::array<BusRouting, count_of<Bus>> routings{
    {{0.7F, 0.07F, 0.75F}, {1, 0, 0}, {1.3F, 0.2F, 0.4F}, {1.35F, 0.4F, 0.45F}}};

} // namespace

static_assert(std::is_trivially_destructible_v<Mixer>, "the audio thread must own nothing on the heap");

Block Limiter::pass(const Block& next, float ceiling) {
    constexpr float recovery_seconds = 0.2F;
    const float next_peak = next.peak();
    const float allowed = ceiling / std::max({held_peak_, next_peak, ceiling});
    const float gain = std::min(allowed, eased(gain_, 1, block_seconds, recovery_seconds));
    Block out;
    out.add(held_, gain_, gain);
    held_ = next;
    held_peak_ = next_peak;
    gain_ = gain;
    return out;
}

Block Reverb::pass(const Block& in) {
    // The lengths are primes, so that no two echoes keep coinciding. The last two only scatter the input.
    constexpr std::array<std::size_t, 6> delays{1777, 2333, 3011, 3797, 347, 113};
    constexpr float kept = 0.8F;
    constexpr float scatter = 0.65F;
    // A trace of signal keeps the dying echoes out of the denormal numbers, which are slow.
    constexpr float trace = 1e-18F;
    Block out;
    for (std::size_t i = 0; i < block_frames; ++i, now_ = (now_ + 1) % room) {
        const auto heard = [&](std::size_t line) {
            return lines_[line][(now_ + room - delays[line]) % room];
        };
        float input = (in.left[i] + in.right[i]) / 2 + trace;
        for (std::size_t line = dulled_.size(); line < lines_.size(); ++line) {
            lines_[line][now_] = input + scatter * heard(line);
            input = heard(line) - scatter * lines_[line][now_];
        }
        float sum = 0;
        for (std::size_t line = 0; line < dulled_.size(); ++line) {
            dulled_[line] += 0.45F * (heard(line) - dulled_[line]);
            sum += dulled_[line];
        }
        // Taking half of the sum from each line is a reflection, which mixes them and keeps their energy.
        for (std::size_t line = 0; line < dulled_.size(); ++line) {
            lines_[line][now_] = input + kept * (dulled_[line] - sum / 2);
        }
        out.left[i] = dulled_[0] - dulled_[2];
        out.right[i] = dulled_[1] - dulled_[3];
    }
    return out;
}

void Mixer::set_volumes(const Volumes& volumes) {
    // A slider's position is squared, to match how loudness is heard.
    volumes_.master = volumes.master * volumes.master;
    std::ranges::transform(volumes.buses, volumes_.buses.begin(), [](float share) { return share * share; });
}

void Mixer::render(std::span<float> stereo) {
    for (std::size_t i = 0; i + 1 < stereo.size(); i += 2, ++taken_) {
        if (taken_ == block_frames) {
            start_background_notes();
            ready_ = mix();
            taken_ = 0;
        }
        stereo[i] = ready_.left[taken_];
        stereo[i + 1] = ready_.right[taken_];
    }
}

void Mixer::start_background_notes() {
    if (!surroundings_) {
        return;
    }
    batch_.clear();
    music_.advance(block_seconds, surroundings_->mood, batch_);
    ambience_.advance(block_seconds, *surroundings_, batch_);
    for (const Note& note : batch_.notes()) {
        if (volumes_.master > 0 && volumes_.buses[index_of(note.bus)] > 0) {
            play(note);
        }
    }
}

Block Mixer::mix() {
    constexpr float slider_seconds = 0.015F;
    constexpr float duck_recovery_seconds = 0.25F;
    constexpr float loudest_cue = 0.27F;
    if (!std::exchange(begun_, true)) {
        gains_ = volumes_;
        std::ranges::transform(gains_.buses, routings, gains_.buses.begin(), std::multiplies{}, {},
                               &BusRouting::level);
    }
    std::array<Block, count_of<Bus>> buses;
    std::ranges::transform(synths_, buses.begin(), &Synth::render);
    Block& effects = buses[index_of(Bus::effects)];
    effects = effects_limiter_.pass(effects, effects_ceiling);
    const float cue_peak = buses[index_of(Bus::cues)].peak() * volumes_.buses[index_of(Bus::cues)];
    cue_level_ = std::max(cue_peak, eased(cue_level_, 0, block_seconds, duck_recovery_seconds));

    Block sum;
    Block sent;
    for (std::size_t bus = 0; bus < buses.size(); ++bus) {
        const float duck = 1 - routings[bus].ducked * fraction(cue_level_, loudest_cue);
        const float from = gains_.buses[bus];
        const float to =
            eased(from, volumes_.buses[bus] * routings[bus].level * duck, block_seconds, slider_seconds);
        sum.add(buses[bus], from, to);
        sent.add(buses[bus], from * routings[bus].echo, to * routings[bus].echo);
        gains_.buses[bus] = to;
    }
    sum.add(reverb_.pass(sent), 1, 1);

    const float from = gains_.master;
    gains_.master = eased(from, volumes_.master, block_seconds, slider_seconds);
    Block out;
    out.add(limiter_.pass(sum, full_scale), from, gains_.master);
    return out;
}

} // namespace skerry::view::audio
