#pragma once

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

    /// 0 for no clip.
    Ticks length_of(world::ClipId clip) const {
        return clip == world::ClipId::none ? Ticks{} : clips[index_of(clip)].length;
    }
};

/// The most clips in a rig: every index but `ClipId::none`.
constexpr std::size_t max_clips = 255;

/// An attack's main clip may be any whole attack, when its token finds nothing.
enum class ClipUse : std::uint8_t { ordinary, main_attack };

/// The one way in which a token finds a clip. Where a step has several matches, the alphabetically first
/// wins.
/// 1. The name equals the token.
/// 2. The name ends in "_" and the token.
/// 3. Steps 1 and 2 for each alias in turn.
/// 4. For an attack's main clip, a name that has "atk" as a whole part and is no segment of an attack.
world::ClipId find_clip(const Rig& rig, std::string_view token, ClipUse use = ClipUse::ordinary);

} // namespace skerry::enemy::defs
