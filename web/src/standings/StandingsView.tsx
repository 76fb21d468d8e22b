export const StandingsView = () => null;
