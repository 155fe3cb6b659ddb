#pragma once

#include "server/enemy/defs/behavior.hpp"
#include "shared/world/model.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::enemy::defs {

struct Rig {
    std::vector<world::Clip> clips;
    /// Other names to try for a token, in turn, before the aliases that every rig has.
    std::map<std::string, std::vector<std::string>, std::less<>> aliases;
    /// By token: the gaits whose three clips are not named by the usual endings.
    std::map<std::string, Stride, std::less<>> gaits;
    bool written = false; ///< A model may do without a rig, and then lacks no clip.

    /// The start and the end of a loop: those that `gaits` gives, or else "X_st" and "X_ed" for "X_lp" or
    /// "X".
    Stride stride_of(world::ClipId loop) const;

    /// 0 for a pose, and for no clip.
    Ticks length_of(world::ClipId clip) const {
        return clip == world::ClipId::none ? Ticks{} : clips[index_of(clip)].length;
    }
};

/// The most clips in a rig: every index but `ClipId::none`.
constexpr std::size_t max_clips = 255;
/// In seconds. Clients are told how far into its clip an enemy is in one byte of ticks.
constexpr double longest_clip = 8.5;

/// An attack's main clip may be any whole attack, when its token finds nothing.
enum class ClipUse : std::uint8_t { ordinary, main_attack };

/// The one way in which a token finds a clip. Where a step has several matches, the alphabetically first
/// wins.
/// 1. The name equals the token.
/// 2. The name ends in "_" and the token.
/// 3. Steps 1 and 2 for each alias in turn.
/// 4. For an attack's main clip, a name that has "atk" as a whole part and is no segment of an attack.
world::ClipId find_clip(const Rig& rig, std::string_view token, ClipUse use = ClipUse::ordinary);

/// Finds a clip that is played over and over. For the token and then each alias, one of the rig's `gaits`
/// comes first, then steps 1 and 2 with "_lp" added, and then those steps as they are.
world::ClipId find_loop(const Rig& rig, std::string_view token);

} // namespace skerry::enemy::defs
