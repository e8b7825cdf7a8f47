#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "webgpu/model/ids.hpp"
#include "webgpu/rewrite/shaders.hpp"

namespace framescope::webgpu {

/// The frame up to a draw or dispatch, and then that event any number of times, with other shaders if wanted. Each
/// run has a pass of its own, and finds the depth, stencil and storage that the event found.
class Rerun {
 public:
  struct Program {
    ObjectId pipeline{};
    std::map<uint32_t, ObjectId> groups;
  };
  struct RunOptions {
    /// The only event ids in the stream, for timing.
    EventId tag = 0;
    /// In place of the pass's own.
    std::optional<std::vector<gpu::RenderPassColorAttachment::New>> colorAttachments;
    bool resolves = false;
    /// Leaves the fragment stage one pixel.
    bool scissored = false;
    /// In place of the draw's own.
    std::optional<std::array<uint32_t, 4>> scissor;
    /// A set, whose first query is to count the draw.
    ObjectId occlusionQuery{};
  };

  /// The model must outlive it.
  Rerun(const Model& model, const Event& event);

  /// Makes a lasting object.
  ObjectId make(const auto& descriptor) { return ids_.make(stream_.setup, descriptor); }
  ObjectId makeView(ObjectId texture) { return ids_.make(stream_.setup, Op::createView, texture, {}); }
  /// Zeros, with the usage that a binding of this type needs.
  ObjectId makeBuffer(uint64_t size, gpu::BufferBindingType bindingType);
  ObjectId makeUniform(uint32_t firstWord);

  /// The descriptor of the event's pipeline.
  gpu::Pipeline pipeline() const { return model_.pipelineOf(event_); }
  /// A pipeline like `descriptor`, with these shaders, and the event's bindings for it. A compute descriptor for a
  /// draw gets the vertex stage's bindings.
  Program program(const Shaders& shaders, gpu::Pipeline::Copy descriptor);
  Program program(const Shaders& shaders) { return program(shaders, pipeline()); }
  /// The same pipeline with other buffers at the extra bindings.
  Program rebound(const Program& program, const Shaders& shaders);
  /// A compute pipeline of our own, whose entry point is `main`, with its resources at bindings 0, 1 and so on.
  Program helper(std::string_view source, const Array& resources);
  Program rebound(const Program& helper, const Array& resources);

  void run(const Program& program, const RunOptions& options);
  void dispatch(const Program& program, uint32_t x, uint32_t y);
  void copy(ObjectId from, uint64_t fromOffset, ObjectId to, uint64_t toOffset, uint64_t size);
  void read(ObjectId resource, Value region) { stream_.frame.push_back({Op::read, resource, {std::move(region)}}); }

  /// How often the event has been run, in any form.
  uint32_t runs() const { return runs_; }
  CallStream take() { return std::move(stream_); }

 private:
  ObjectId extendedLayout(const Shaders& shaders, ObjectId original, bool asCompute);
  ObjectId groupLayout(ObjectId pipeline, uint32_t group);
  void saveOrRestore(ObjectId encoder);
  Value passDescriptor(const RunOptions& options) const;
  void setProgram(ObjectId pass, const Program& program);

  const Model& model_;
  const Event& event_;
  CallStream stream_;
  IdSource ids_;
  uint32_t runs_ = 0;
  /// The explicit layouts made here, by pipeline.
  std::map<ObjectId, std::vector<ObjectId>> groupLayouts_;
  /// What the event changes and also reads, each with the twin that holds its contents.
  std::optional<std::map<ObjectId, ObjectId>> saved_;
};

}  // namespace framescope::webgpu
