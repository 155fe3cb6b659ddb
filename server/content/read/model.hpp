#pragma once

#include "server/content/read/library.hpp"

namespace skerry::content {

struct RiggedModel {
    world::Model model;
    Rig rig;
};

FileKind model_file();
RiggedModel read_model(const Value& checked, Findings& findings);

/// Finds an enemy's clips in its model's rig. A token that was written and finds nothing is only a warning:
/// an enemy must work with any rig.
class ClipFinder {
public:
    /// With no rig, because the model is at fault, it finds nothing and says nothing.
    ClipFinder(const Rig* rig, Findings& findings) : rig_(rig), findings_(&findings) {}

    world::ClipId find(std::string_view token, ClipUse use = ClipUse::ordinary) const;
    /// "none" finds nothing, on purpose.
    world::ClipId find(const Value& token, ClipUse use = ClipUse::ordinary) const;
    /// The clip of the token that was written, if one was, and otherwise of the usual token.
    world::ClipId find(const Value* token, std::string_view usual) const;
    Ticks length_of(world::ClipId clip) const { return rig_ == nullptr ? Ticks{} : rig_->length_of(clip); }

private:
    const Rig* rig_;
    Findings* findings_;
};

} // namespace skerry::content
