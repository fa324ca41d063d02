using System;
using DR.Book.SRPG_Dev.Maps;
using UnityEngine;

namespace DR.Book.SRPG_Dev
{
    /// <summary>Names a table of costs.</summary>
    public enum ClassType
    {
        Knight1,
        Knight2,
        Flier,
        Foot,
        Armor,
        Soldier,
        Fighter,
        Brigand,
        Pirate,
        Nobility,
        Mage,
        Thief,
        Civilian,
        Archer,
        DarkPrince,
        MaxLength,
    }
}

namespace DR.Book.SRPG_Dev.Models
{
    /// <summary>A table of costs, as it is stored.</summary>
    [Serializable]
    public class MoveConsumptionInfo
    {
        public ClassType classType;

        /// <summary>By terrain. 0 is free, and <c>float.PositiveInfinity</c> is impassable.</summary>
        public float[] consumptions;
    }

    /// <summary>What one class pays to enter each terrain. The table is read live, never copied.</summary>
    public class MoveConsumption
    {
        private const float Unlisted = 255f;

        public MoveConsumption(MoveConsumptionInfo info)
        {
            this.info = info ?? throw new ArgumentNullException(nameof(info));
        }

        public MoveConsumptionInfo info { get; }

        public ClassType classType => info.classType;

        /// <summary>A terrain past the table's end costs 255.</summary>
        public float this[TerrainType terrainType]
        {
            get
            {
                if (terrainType >= TerrainType.MaxLength)
                {
                    Debug.LogError($"MoveConsumption: {terrainType} is not a terrain.");
                    return Unlisted;
                }
                return (int)terrainType < info.consumptions.Length ? info.consumptions[(int)terrainType] : Unlisted;
            }
        }
    }
}
