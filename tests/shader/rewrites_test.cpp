#include <gtest/gtest.h>

#include "shader/glsl/outline.hpp"
#include "shader/rewrites/rewrite.hpp"
#include "shader/wgsl/outline.hpp"

namespace framescope::shader {
namespace {

/// All the texts that rewrites of one kind make of a shader, each of which must be valid.
std::string rewrittenAs(const std::string& kind, const std::string& source) {
  const bool isWgsl = source.find("fn ") != std::string::npos;
  const wgsl::Module asWgsl(source);
  const glsl::Module asGlsl(source, Stage::Fragment);
  const wgsl::EntryPoint* fragment = asWgsl.findEntryPoint(Stage::Fragment, "main");
  const wgsl::EntryPoint* entry = fragment ? fragment : asWgsl.findEntryPoint(Stage::Compute, "main");
  if (isWgsl ? !entry : !asGlsl.valid()) throw std::logic_error("the test's shader is not valid");
  const auto program = isWgsl ? wgsl::outlineOf(asWgsl, *entry) : glsl::outlineOf(asGlsl);
  const wgsl::EntryPoint* first = asWgsl.findEntryPoint(Stage::Vertex, "place");
  const auto vertex = first ? wgsl::outlineOf(asWgsl, *first) : nullptr;
  std::string all;
  for (const Rewrite& rewrite : rewritesOf(*program, vertex.get(), 0.001)) {
    for (const RewriteOption& option : rewrite.options) {
      TextEdits edits = option.edits;
      edits.insert(edits.end(), option.vertexEdits.begin(), option.vertexEdits.end());
      const std::string text = withEdits(source, edits);
      EXPECT_TRUE(isWgsl ? wgsl::Module(text).valid() : glsl::Module(text, Stage::Fragment).valid()) << text;
      if (rewrite.kind == kind) all += text + "\n";
    }
  }
  return all;
}

std::string inWgsl(const std::string& body) {
  return "struct U { k: f32, table: array<vec4f, 64> } @group(0) @binding(0) var<uniform> u: U;\n"
         "struct V { @builtin(position) at: vec4f, @location(0) p: vec2f }\n"
         "@vertex fn place(@location(0) p: vec2f) -> V { var v: V; v.at = vec4f(p, 0, 1); v.p = p; return v; }\n"
         "@fragment fn main(v: V) -> @location(0) vec4f {\nvar s = v.p.x;\n" +
         body + "\nreturn vec4f(s); }";
}

std::string inGlsl(const std::string& body, const std::string& head = "") {
  return head + "precision highp float; uniform float k; varying vec2 p;\nvoid main() {\nfloat s = p.x;\n" + body +
         "\ngl_FragColor = vec4(s); }";
}

void expectRewrite(const std::string& kind, const std::string& source, const std::string& wanted) {
  const std::string all = rewrittenAs(kind, source);
  EXPECT_NE(all.find(wanted), std::string::npos) << kind << " gave no " << wanted << " in:\n" << all;
}

TEST(Rewrites, FewerRoundsKeepAMeanAMean) {
  expectRewrite("loop-count", inWgsl("for (var i = 0; i < 8; i++) { s += sin(s) / 8.0; }"),
                "i < 4; i++) { s += sin(s) / 4.0;");
  expectRewrite("loop-count", inGlsl("for (int i = 0; i < N; i++) s += sin(s) / float(N);", "#define N 8\n"),
                "#define N 4\n");
  expectRewrite("filter-taps", inGlsl("for (int i = -8; i <= 8; i++) s += sin(s + float(i));"), "i <= 8; i += 2)");
}

TEST(Rewrites, WhatThePagesDataDecidesIsLeftAlone) {
  EXPECT_EQ(rewrittenAs("loop-count", inWgsl("for (var i = 0; i < 64; i++) { s += sin(u.table[i].x + s); }")), "");
  EXPECT_EQ(rewrittenAs("dropped-branch", inGlsl("if (k > 0.5) { s = sin(s); }")), "");
  EXPECT_EQ(rewrittenAs("dropped-branch", inGlsl("if (s > 0.5) { s = sin(s); discard; }")), "");
}

TEST(Rewrites, ATermGoesWithWhatOnlyFedIt) {
  expectRewrite("dropped-term", inWgsl("let n = sin(exp(s));\ns += 0.1 * n;"), "var s = v.p.x;\nreturn");
  expectRewrite("dropped-term", inGlsl("s = s + sin(exp(s));"), "s = s;");
  expectRewrite("dropped-branch", inGlsl("if (s > 0.5) { s = sin(s); }"), "float s = p.x;\ngl_FragColor");
}

TEST(Rewrites, WorkIsMadeCheaperOrMoved) {
  expectRewrite("cheaper-function", inGlsl("s = pow(s, 2.0);"), "s * s");
  expectRewrite("hoisted", inWgsl("for (var i = 0; i < 8; i++) { s = s * s + sin(exp(u.k)); }"),
                "= sin(exp(u.k));\nfor");
  expectRewrite("to-vertex", inWgsl("s += sin(exp(v.p.y));"), "@location(1)");
  expectRewrite("table-in-place", inWgsl("var t = u.table;\ns += t[u32(s)].x;"), "let t = &u.table;");
  expectRewrite("early-exit", inGlsl("float w = 1.0; for (int i = 0; i < 8; i++) { s += w * sin(s); w *= p.y; }"),
                "if (abs(w) < 0.001) { break; }");
  expectRewrite("half-precision", inGlsl("s = sin(s);"), "precision mediump float;");
}

TEST(Rewrites, OnlyAWorkgroupThatSharesNothingIsResized) {
  const auto compute = [](const std::string& builtin) {
    return "@group(0) @binding(0) var<storage, read_write> b: array<u32>;\n@compute @workgroup_size(1) fn "
           "main(@builtin(" +
           builtin + ") id: vec3u) { b[id.x] = id.x; }";
  };
  expectRewrite("workgroup-size", compute("global_invocation_id"), "@workgroup_size(64)");
  EXPECT_EQ(rewrittenAs("workgroup-size", compute("workgroup_id")), "");
}

}  // namespace
}  // namespace framescope::shader
