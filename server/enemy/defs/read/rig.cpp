#include "server/enemy/defs/read/rig.hpp"

#include <array>
#include <utility>

namespace skerry::enemy::defs {
namespace {

using world::ClipId;

constexpr auto common_aliases = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"atk", "atk1"}, {"atk", "atckwat"}, {"dmg", "dam"}, {"wat", "stt"}});

template <typename Matches>
ClipId alphabetically_first(const Rig& rig, const Matches& matches) {
    ClipId first = ClipId::none;
    for (std::size_t i = 0; i < rig.clips.size(); ++i) {
        const std::string& name = rig.clips[i].name;
        if (matches(name) && (first == ClipId::none || name < rig.clips[index_of(first)].name)) {
            first = static_cast<ClipId>(i);
        }
    }
    return first;
}

ClipId named_or_ending_in(const Rig& rig, std::string_view token) {
    const ClipId named = alphabetically_first(rig, [&](const std::string& name) { return name == token; });
    const std::string ending = "_" + std::string(token);
    return named != ClipId::none
               ? named
               : alphabetically_first(rig, [&](const std::string& name) { return name.ends_with(ending); });
}

bool is_whole_attack(const std::string& name) {
    const bool segment = name.ends_with("_st") || name.ends_with("_lp") || name.ends_with("_ed");
    return !segment && ("_" + name + "_").find("_atk_") != std::string::npos;
}

std::vector<std::string_view> token_and_aliases(const Rig& rig, std::string_view token) {
    std::vector<std::string_view> tokens{token};
    if (const auto own = rig.aliases.find(token); own != rig.aliases.end()) {
        tokens.insert(tokens.end(), own->second.begin(), own->second.end());
    }
    for (const auto& [aliased, alias] : common_aliases) {
        if (aliased == token) {
            tokens.push_back(alias);
        }
    }
    return tokens;
}

} // namespace

Stride Rig::stride_of(ClipId loop) const {
    if (loop == ClipId::none) {
        return {};
    }
    for (const auto& [token, stride] : gaits) {
        if (stride.loop == loop) {
            return stride;
        }
    }
    const std::string& name = clips[index_of(loop)].name;
    const std::string stem = name.ends_with("_lp") ? name.substr(0, name.size() - 3) : name;
    const auto named = [&](const std::string& wanted) {
        return alphabetically_first(*this, [&](const std::string& other) { return other == wanted; });
    };
    return {named(stem + "_st"), loop, named(stem + "_ed")};
}

ClipId find_loop(const Rig& rig, std::string_view token) {
    for (const std::string_view candidate : token_and_aliases(rig, token)) {
        if (const auto gait = rig.gaits.find(candidate); gait != rig.gaits.end()) {
            return gait->second.loop;
        }
        for (const std::string& name : {std::string(candidate) + "_lp", std::string(candidate)}) {
            if (const ClipId clip = named_or_ending_in(rig, name); clip != ClipId::none) {
                return clip;
            }
        }
    }
    return ClipId::none;
}

ClipId find_clip(const Rig& rig, std::string_view token, ClipUse use) {
    for (const std::string_view candidate : token_and_aliases(rig, token)) {
        if (const ClipId clip = named_or_ending_in(rig, candidate); clip != ClipId::none) {
            return clip;
        }
    }
    return use == ClipUse::main_attack ? alphabetically_first(rig, is_whole_attack) : ClipId::none;
}

} // namespace skerry::enemy::defs
