// A map of made-up streets and houses, with no tiles from anywhere. Once it has loaded its picture stops changing, and is
// drawn over and over. It must be served from the project's root, where its worker is.
import { Map as MapView, setWorkerUrl } from 'maplibre-gl';

setWorkerUrl('/node_modules/maplibre-gl/dist/maplibre-gl-worker.mjs');

const places = Array.from({ length: 36 }, (_, index) => [(index % 6) * 0.001, Math.floor(index / 6) * 0.001]);
const source = (type, coordinatesAt) => ({
  type: 'geojson',
  data: {
    type: 'FeatureCollection',
    features: places.map((place, index) => ({
      type: 'Feature',
      properties: { height: 20 + ((index * 37) % 70) },
      geometry: { type, coordinates: coordinatesAt(place) },
    })),
  },
});
const path = ([x, y], side) => [0, 1, 3, 2, 0].map((corner) => [x + (corner & 1) * side, y + (corner >> 1) * side]);
const layer = (type, from, paint) => ({ id: type, type, source: from, paint });

const map = new MapView({
  container: 'map',
  center: [0.003, 0.003],
  zoom: 14.6,
  pitch: 50,
  interactive: false,
  attributionControl: false,
  style: {
    version: 8,
    sources: {
      houses: source('Polygon', (place) => [path(place, 0.0004)]),
      streets: source('LineString', ([x, y]) => path([x - 0.0002, y - 0.0002], 0.001)),
      stops: source('Point', ([x, y]) => [x + 0.0007, y + 0.0007]),
    },
    layers: [
      { id: 'land', type: 'background', paint: { 'background-color': '#dde8d0' } },
      layer('heatmap', 'stops', { 'heatmap-radius': 14, 'heatmap-opacity': 0.5 }),
      layer('fill', 'houses', { 'fill-color': '#987' }),
      layer('line', 'streets', { 'line-color': '#357', 'line-width': 2, 'line-dasharray': [2, 1] }),
      layer('circle', 'stops', { 'circle-color': '#c22', 'circle-radius': 3 }),
      layer('fill-extrusion', 'houses', { 'fill-extrusion-height': ['get', 'height'], 'fill-extrusion-color': '#eb8' }),
    ],
  },
});

map.once('idle', () => {
  map.repaint = true;
  document.title = 'stopped';
  document.body.className = 'loaded';
});
