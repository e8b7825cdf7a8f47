#pragma once

// This defines stb's decoder, so only one file of a test program may include it.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>
